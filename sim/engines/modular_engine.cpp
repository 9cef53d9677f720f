#include "sim/engines/modular_engine.h"

#include <algorithm>

namespace sim {

using golden::bit_length;
using golden::Int;

namespace {

template <class... Ints>
bool fit(const Ints&... values) {
  return ((values >= 0 && bit_length(values) <= max_modular_bits) && ...);
}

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

}  // namespace sim
