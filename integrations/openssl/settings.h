// Which device, and which log. This is the provider's context, of which each load has its own.
#pragma once

#include <openssl/core.h>

#include <string>

namespace provider {

class Settings {
 public:
  // Reads the provider's section of openssl.cnf.
  Settings(const OSSL_CORE_HANDLE* handle, const OSSL_DISPATCH* core);

  // The environment overrides that section.
  std::string device() const;
  // Empty for none.
  std::string log() const;

 private:
  std::string device_ = "sim";
  std::string log_;
};

}  // namespace provider
