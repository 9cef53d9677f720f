#include "software.h"

#include <openssl/provider.h>

#include "errors.h"

namespace provider {

// Never freed: each thread that has used it releases its own state there when it ends.
OSSL_LIB_CTX* Software::library() {
  static OSSL_LIB_CTX* const library = OSSL_LIB_CTX_new();
  require(library != nullptr);
  return library;
}

OSSL_PROVIDER* Software::provider() {
  static OSSL_PROVIDER* const loaded = OSSL_PROVIDER_load(library(), "default");
  require(loaded != nullptr);
  return loaded;
}

void* Software::context() { return OSSL_PROVIDER_get0_provider_ctx(provider()); }

Software::Software(int operation, const char* name) {
  int no_cache = 0;
  algorithm_ = OSSL_PROVIDER_query_operation(provider(), operation, &no_cache);
  for (; algorithm_ != nullptr && names() != nullptr; ++algorithm_) {
    const std::string all = std::string{":"} + names() + ":";
    if (all.find(std::string{":"} + name + ":") != std::string::npos) return;
  }
  throw Failure{Reason::libcrypto, std::string{"the default provider lacks "} + name};
}

OSSL_DISPATCH Software::entry(int id) const {
  for (const OSSL_DISPATCH* entry = algorithm_->implementation; entry->function_id != 0; ++entry) {
    if (entry->function_id == id) return *entry;
  }
  return {id, nullptr};
}

Hash fetch_hash(const std::string& name) {
  if (name.empty()) return nullptr;
  Hash hash{EVP_MD_fetch(Software::library(), name.c_str(), nullptr)};
  require(hash != nullptr);
  return hash;
}

}  // namespace provider
