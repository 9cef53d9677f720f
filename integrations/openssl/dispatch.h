// Makes libcrypto's dispatch tables from the methods of operations.
#pragma once

#include <vector>

#include "operation.h"

namespace provider {

using Table = std::vector<OSSL_DISPATCH>;

struct Algorithm {
  // Keeps the functions that the default provider has too, so that libcrypto treats both alike.
  Algorithm(int operation, const Software& software, const Table& functions)
      : operation{operation}, names{software.names()} {
    for (const OSSL_DISPATCH& entry : functions) {
      if (software.entry(entry.function_id).function != nullptr) table.push_back(entry);
    }
    table.push_back({0, nullptr});
  }

  int operation;
  const char* names;
  Table table;
};

// The provider's algorithms, a file for each line.
std::vector<Algorithm> key_managers();
Algorithm ecdsa_algorithm();
Algorithm ed25519_algorithm();
Algorithm rsa_signature_algorithm();
Algorithm rsa_cipher_algorithm();
std::vector<Algorithm> key_exchanges();

template <class Function>
OSSL_DISPATCH entry(int id, Function* function) {
  return {id, reinterpret_cast<void (*)()>(function)};
}

template <int id, class Function>
OSSL_DISPATCH entry(Slot<id, Function>, std::type_identity_t<Function>* function) {
  return entry(id, function);
}

template <int id, class... Arguments>
int call_inner(void* context, Arguments... arguments) {
  const auto* operation = static_cast<Operation*>(context);
  return operation->function<int(void*, Arguments...)>(id)(operation->inner(), arguments...);
}

template <class Class, class Method>
Class& owner(Method Class::*, void* context) {
  return static_cast<Class&>(*static_cast<Operation*>(context));
}

// The default provider does it.
template <int id, class... Arguments>
OSSL_DISPATCH passed(Slot<id, int(void*, Arguments...)>) {
  return entry(id, call_inner<id, Arguments...>);
}

// The default provider does it, and if it succeeds the method takes note.
template <auto method, int id, class... Arguments>
OSSL_DISPATCH noted(Slot<id, int(void*, Arguments...)> slot) {
  return entry(slot, [](void* context, Arguments... arguments) {
    return guarded([&] {
      const int result = call_inner<id>(context, arguments...);
      if (result > 0) (owner(method, context).*method)(arguments...);
      return result;
    });
  });
}

// The method does it, or else the default provider.
template <auto method, int id, class... Arguments>
OSSL_DISPATCH tried(Slot<id, int(void*, Arguments...)> slot) {
  return entry(slot, [](void* context, Arguments... arguments) {
    return guarded([&] {
      auto& operation = owner(method, context);
      const Outcome outcome =
          operation.needs_software() ? std::nullopt : (operation.*method)(arguments...);
      return outcome ? *outcome : call_inner<id>(context, arguments...);
    });
  });
}

// The functions of a context's life, and the lists of its parameters.
template <class Class, const Kind& kind, const char* name>
struct Life {
  static const Software& inner() { return software<kind.operation, name>(); }

  static void* make(void* settings) {
    return guarded([&]() -> Operation* {
      return new Class{kind, inner(), *static_cast<const Settings*>(settings)};
    });
  }
  static void* make_with_query(void* settings, const char*) { return make(settings); }
  static void* copy(void* context) {
    const auto& original = static_cast<Class&>(*static_cast<Operation*>(context));
    return guarded([&]() -> Operation* { return new Class{original}; });
  }
  static void free(void* context) { delete static_cast<Operation*>(context); }

  template <int id>
  static const OSSL_PARAM* list(void* context, void*) {
    void* wrapped = context != nullptr ? static_cast<Operation*>(context)->inner() : nullptr;
    return inner()[Slot<id, const OSSL_PARAM*(void*, void*)>{}](wrapped, Software::context());
  }
};

// Adds what every kind of operation has to the functions of its own kind.
template <class Class, const Kind& kind, const char* name>
Algorithm algorithm(Table functions) {
  using Own = Life<Class, kind, name>;
  const Table common = {
      kind.operation == OSSL_OP_SIGNATURE ? entry(kind.make, Own::make_with_query)
                                          : entry(kind.make, Own::make),
      entry(kind.copy, Own::copy),
      entry(kind.free, Own::free),
      passed(Slot<kind.get, int(void*, OSSL_PARAM*)>{}),
      noted<&Operation::set>(Slot<kind.set, int(void*, const OSSL_PARAM*)>{}),
      entry(kind.gettable, Own::template list<kind.gettable>),
      entry(kind.settable, Own::template list<kind.settable>),
  };
  functions.insert(functions.end(), common.begin(), common.end());
  return {kind.operation, Own::inner(), functions};
}

}  // namespace provider
