// Byte strings that may hold secrets, and ownership of libcrypto's objects.
#pragma once

#include <openssl/crypto.h>

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "pkcore.h"

namespace provider {

template <class T>
struct Cleansing {
  using value_type = T;

  Cleansing() = default;
  template <class Other>
  explicit Cleansing(const Cleansing<Other>&) {}

  T* allocate(size_t count) { return std::allocator<T>{}.allocate(count); }
  void deallocate(T* items, size_t count) {
    OPENSSL_cleanse(items, count * sizeof(T));
    std::allocator<T>{}.deallocate(items, count);
  }
  bool operator==(const Cleansing&) const = default;
};

using Bytes = std::vector<uint8_t, Cleansing<uint8_t>>;
using View = std::span<const uint8_t>;

inline pk_number number(View bytes) { return pk_bytes(bytes.data(), bytes.size()); }

template <auto release>
struct Release {
  void operator()(auto* object) const { release(object); }
};

template <class Object, auto release>
using Owned = std::unique_ptr<Object, Release<release>>;

}  // namespace provider
