#include "tb_cpp/support/modular_support.h"

#include "golden/modular.h"
#include "tb_cpp/support/support.h"

namespace tb {

using golden::Int;

namespace {

// Its two top bits are set, so that a product of two is not short.
Int random_rsa_prime(int bits, const Int& e) {
  for (;;) {
    Int prime = (Int{3} << (bits - 2)) + random_bits(bits - 2);
    mpz_nextprime(prime.get_mpz_t(), prime.get_mpz_t());
    if (golden::bit_length(prime) == bits && gcd(prime - 1, e) == 1) return prime;
  }
}

}  // namespace

Int random_modulus(int bits) { return golden::power_of_two(bits - 1) | random_bits(bits) | 1; }

golden::RsaKey random_rsa_key(int p_bits, int q_bits, const Int& e) {
  const Int p = random_rsa_prime(p_bits, e);
  Int q = p;
  while (q == p) q = random_rsa_prime(q_bits, e);
  return golden::rsa_key_from_primes(p, q, e, golden::modular_inverse(e, lcm(p - 1, q - 1)))
      .value();
}

golden::Int patterned(int bits) {
  golden::Int value;
  for (int low = 0; low < bits; low += 32) {
    const std::array<golden::Int, 7> parts{0, 0,           0xffffffffU,    0xffffffffU,
                                           1, 0xfffffffeU, random_bits(32)};
    value |= parts[random_int(0, parts.size() - 1)] << low;
  }
  return value % golden::power_of_two(bits);
}

}  // namespace tb
