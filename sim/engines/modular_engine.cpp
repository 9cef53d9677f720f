#include "sim/engines/modular_engine.h"

#include <algorithm>

#include "golden/modular.h"
#include "sim/accelerator/bus_engines.h"
#include "sim/base/registry.h"

namespace sim {

using golden::bit_length;
using golden::Int;

namespace {

template <class... Ints>
bool fit(const Ints&... values) {
  return ((values >= 0 && bit_length(values) <= max_modular_bits) && ...);
}

bool is_modulus(const Int& m) { return m > 1 && golden::bit(m, 0); }

// The software reference, with the engines' refusals.
class GoldenModularEngine : public ModularEngine {
  ModularReply run_product(const Int& a, const Int& b, const Int& m) override {
    if (!is_modulus(m)) return {Status::bad_modulus};
    if (a >= m || b >= m) return {Status::out_of_range};
    const int r_bits = bit_length(m);
    return {.value = golden::montgomery_product(a, b, m, r_bits), .r_bits = r_bits};
  }

  ModularReply run_power(const Int& base, const Int& exponent, const Int& m,
                         int /*exponent_bits*/) override {
    return run_public_power(base, exponent, m);
  }

  ModularReply run_public_power(const Int& base, const Int& exponent, const Int& m) override {
    if (!is_modulus(m)) return {Status::bad_modulus};
    if (base >= m) return {Status::out_of_range};
    return {Status::ok, golden::modular_power(base, exponent, m)};
  }

  ModularReply run_rsa_private(const Int& input, const golden::RsaKey& key) override {
    if (!is_modulus(key.n) || !is_modulus(key.p) || !is_modulus(key.q)) {
      return {Status::bad_modulus};
    }
    if (input >= key.n) return {Status::out_of_range};
    const Int value = golden::rsa_private(input, key);
    if (golden::modular_power(value, key.e, key.n) != input) return {Status::bad_input};
    return {Status::ok, value};
  }
};

}  // namespace

ModularReply ModularEngine::product(const Int& a, const Int& b, const Int& m) {
  const Int limit = golden::power_of_two(max_modular_bits + (takes_unreduced_operands() ? 1 : 0));
  if (!fit(m) || a < 0 || b < 0 || a >= limit || b >= limit) return {Status::out_of_range};
  return run_product(a, b, m);
}

ModularReply ModularEngine::power(const Int& base, const Int& exponent, const Int& m,
                                  int exponent_bits) {
  if (!fit(base, exponent, m) || exponent_bits < std::max(bit_length(exponent), 1) ||
      exponent_bits > max_modular_bits) {
    return {Status::out_of_range};
  }
  return run_power(base, exponent, m, exponent_bits);
}

ModularReply ModularEngine::power(const Int& base, const Int& exponent, const Int& m) {
  constexpr int step = 64;
  const int usual = std::max(bit_length(m), 1), needed = bit_length(exponent);
  return power(base, exponent, m, needed <= usual ? usual : (needed + step - 1) / step * step);
}

ModularReply ModularEngine::public_power(const Int& base, const Int& exponent, const Int& m) {
  if (!fit(base, exponent, m)) return {Status::out_of_range};
  return run_public_power(base, exponent, m);
}

ModularReply ModularEngine::rsa_private(const Int& input, const golden::RsaKey& key) {
  if (!fit(input, key.n, key.e, key.d, key.p, key.q, key.dp, key.dq, key.q_inverse)) {
    return {Status::out_of_range};
  }
  return run_rsa_private(input, key);
}

std::unique_ptr<ModularEngine> make_modular_engine(const Setup& setup) {
  if (setup.bus) return make_bus_modular_engine(setup);
  if (setup.profile == Profile::golden) return std::make_unique<GoldenModularEngine>();
  for (const auto& maker : registry<ModularEngineMaker>()) {
    if (auto engine = maker.make(setup)) return engine;
  }
  throw Error{Status::unsupported,
              "this build has no Montgomery engine for the " + name(setup.profile) + " profile"};
}

}  // namespace sim
