// The module's entry, and what the provider tells libcrypto of itself. See docs/openssl.md.
#include <openssl/provider.h>
#include <strings.h>

#include <atomic>
#include <map>

#include "device.h"
#include "dispatch.h"

namespace provider {

namespace {

class Catalogue {
 public:
  Catalogue() : algorithms_{key_managers()} {
    for (const auto& group : {key_exchanges(),
                              {ecdsa_algorithm(), ed25519_algorithm(), rsa_signature_algorithm(),
                               rsa_cipher_algorithm()}}) {
      algorithms_.insert(algorithms_.end(), group.begin(), group.end());
    }
    for (const Algorithm& each : algorithms_) {
      lists_[each.operation].push_back({each.names, "provider=pkcore", each.table.data(), nullptr});
    }
    for (auto& [operation, list] : lists_) list.push_back({});
  }

  const OSSL_ALGORITHM* list(int operation) const {
    return lists_.contains(operation) ? lists_.at(operation).data() : nullptr;
  }

 private:
  std::vector<Algorithm> algorithms_;
  std::map<int, std::vector<OSSL_ALGORITHM>> lists_;
};

// Never destroyed: libcrypto may use it from another handler of exit.
const Catalogue& catalogue() {
  static const auto* const all = new Catalogue;
  return *all;
}

std::atomic<int> loads = 0;

const OSSL_ALGORITHM* query(void*, int operation, int* no_cache) {
  *no_cache = 0;
  return catalogue().list(operation);
}

// libssl takes a group only from the provider whose keys it prefers, so this one repeats the
// default provider's groups on EC and X25519.
int capabilities(void*, const char* capability, OSSL_CALLBACK* callback, void* argument) {
  if (strcasecmp(capability, "TLS-GROUP") != 0) return 1;
  std::pair caller{callback, argument};
  const auto filter = [](const OSSL_PARAM* group, void* opaque) {
    const auto [callback, argument] = *static_cast<decltype(caller)*>(opaque);
    const char* type = "";
    OSSL_PARAM_get_utf8_string_ptr(OSSL_PARAM_locate_const(group, OSSL_CAPABILITY_TLS_GROUP_ALG),
                                   &type);
    const bool is_own = strcasecmp(type, ec) == 0 || strcasecmp(type, x25519) == 0;
    return is_own ? callback(group, argument) : 1;
  };
  return OSSL_PROVIDER_get_capabilities(Software::provider(), capability, filter, &caller);
}

const OSSL_PARAM* gettable(void*) {
  static const OSSL_PARAM list[] = {OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_NAME, nullptr, 0),
                                    OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_VERSION, nullptr, 0),
                                    OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_BUILDINFO, nullptr, 0),
                                    OSSL_PARAM_int(OSSL_PROV_PARAM_STATUS, nullptr),
                                    OSSL_PARAM_END};
  return list;
}

int get(void*, OSSL_PARAM* parameters) {
  const auto tell = [&](const char* name, auto set, auto value) {
    OSSL_PARAM* asked = OSSL_PARAM_locate(parameters, name);
    return asked == nullptr || set(asked, value) == 1;
  };
  return tell(OSSL_PROV_PARAM_NAME, OSSL_PARAM_set_utf8_ptr, "pkcore") &&
         tell(OSSL_PROV_PARAM_VERSION, OSSL_PARAM_set_utf8_ptr, PKCORE_VERSION) &&
         tell(OSSL_PROV_PARAM_BUILDINFO, OSSL_PARAM_set_utf8_ptr, "for " OPENSSL_VERSION_TEXT) &&
         tell(OSSL_PROV_PARAM_STATUS, OSSL_PARAM_set_int, 1);
}

void tear_down(void* settings) {
  delete static_cast<Settings*>(settings);
  if (--loads == 0) close_device();
}

int load(const OSSL_CORE_HANDLE* handle, const OSSL_DISPATCH* core, const OSSL_DISPATCH** out,
         void** context) {
  static const OSSL_DISPATCH functions[] = {
      entry(PK_SLOT(PROVIDER_QUERY_OPERATION, provider_query_operation), query),
      entry(PK_SLOT(PROVIDER_GET_CAPABILITIES, provider_get_capabilities), capabilities),
      entry(PK_SLOT(PROVIDER_GETTABLE_PARAMS, provider_gettable_params), gettable),
      entry(PK_SLOT(PROVIDER_GET_PARAMS, provider_get_params), get),
      entry(PK_SLOT(PROVIDER_TEARDOWN, provider_teardown), tear_down),
      {0, nullptr},
  };
  // What can fail in it fails here, and not in a later call that has no way to say so.
  catalogue();
  *context = new Settings{handle, core};
  *out = functions;
  ++loads;
  return 1;
}

}  // namespace

}  // namespace provider

extern "C" int OSSL_provider_init(const OSSL_CORE_HANDLE* handle, const OSSL_DISPATCH* core,
                                  const OSSL_DISPATCH** out, void** context) {
  return provider::guarded([&] { return provider::load(handle, core, out, context); });
}
