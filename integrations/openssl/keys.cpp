// Key management. A key is the default provider's own object, so most functions are its own too.
#include "dispatch.h"
#include "generation.h"

namespace provider {

namespace {

Generation& generation(void* context) { return *static_cast<Generation*>(context); }

template <const char* type>
struct Manager {
  static const Software& inner() { return software<OSSL_OP_KEYMGMT, type>(); }

  // For a function that takes the provider's context first.
  template <int id, class Result>
  static OSSL_DISPATCH with_inner_provider(Slot<id, Result(void*)> slot) {
    return entry(slot, [](void*) { return inner()[decltype(slot){}](Software::context()); });
  }

  static void* begin(void* settings, int selection, const OSSL_PARAM* parameters) {
    return guarded([&] {
      auto made = std::make_unique<Generation>(*static_cast<const Settings*>(settings), type,
                                               inner(), selection);
      return made->set(parameters) ? made.release() : nullptr;
    });
  }

  static const OSSL_PARAM* settable(void* context, void*) {
    return inner()[PK_SLOT(KEYMGMT_GEN_SETTABLE_PARAMS, keymgmt_gen_settable_params)](
        context != nullptr ? generation(context).inner() : nullptr, Software::context());
  }
};

int set(void* context, const OSSL_PARAM* parameters) {
  return guarded([&] { return generation(context).set(parameters); });
}

int set_template(void* context, void* key) { return generation(context).set_template(key); }

void* generate(void* context, OSSL_CALLBACK* progress, void* argument) {
  return guarded([&] { return generation(context).generate(progress, argument); });
}

void end(void* context) { delete static_cast<Generation*>(context); }

template <const char* type>
Algorithm manager() {
  using Own = Manager<type>;
  Table functions = {
      Own::with_inner_provider(PK_SLOT(KEYMGMT_NEW, keymgmt_new)),
      Own::with_inner_provider(PK_SLOT(KEYMGMT_GETTABLE_PARAMS, keymgmt_gettable_params)),
      Own::with_inner_provider(PK_SLOT(KEYMGMT_SETTABLE_PARAMS, keymgmt_settable_params)),
      entry(PK_SLOT(KEYMGMT_GEN_INIT, keymgmt_gen_init), Own::begin),
      entry(PK_SLOT(KEYMGMT_GEN_SETTABLE_PARAMS, keymgmt_gen_settable_params), Own::settable),
      entry(PK_SLOT(KEYMGMT_GEN_SET_PARAMS, keymgmt_gen_set_params), set),
      entry(PK_SLOT(KEYMGMT_GEN_SET_TEMPLATE, keymgmt_gen_set_template), set_template),
      entry(PK_SLOT(KEYMGMT_GEN, keymgmt_gen), generate),
      entry(PK_SLOT(KEYMGMT_GEN_CLEANUP, keymgmt_gen_cleanup), end),
  };
  for (const int id : {OSSL_FUNC_KEYMGMT_FREE, OSSL_FUNC_KEYMGMT_DUP, OSSL_FUNC_KEYMGMT_GET_PARAMS,
                       OSSL_FUNC_KEYMGMT_SET_PARAMS, OSSL_FUNC_KEYMGMT_HAS, OSSL_FUNC_KEYMGMT_MATCH,
                       OSSL_FUNC_KEYMGMT_VALIDATE, OSSL_FUNC_KEYMGMT_IMPORT,
                       OSSL_FUNC_KEYMGMT_IMPORT_TYPES, OSSL_FUNC_KEYMGMT_EXPORT,
                       OSSL_FUNC_KEYMGMT_EXPORT_TYPES, OSSL_FUNC_KEYMGMT_QUERY_OPERATION_NAME}) {
    functions.push_back(Own::inner().entry(id));
  }
  return {OSSL_OP_KEYMGMT, Own::inner(), functions};
}

}  // namespace

std::vector<Algorithm> key_managers() {
  return {manager<ec>(), manager<x25519>(), manager<ed25519>(), manager<rsa>(), manager<rsa_pss>()};
}

}  // namespace provider
