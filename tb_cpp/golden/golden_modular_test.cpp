// The modular arithmetic and RSA of golden/, and the PKCS #1 encoding, against OpenSSL.
#include "golden/modular.h"
#include "sim/openssl/key.h"
#include "sim/protocols/pkcs1.h"
#include "tb_cpp/support/modular_support.h"
#include "tb_cpp/support/support.h"

namespace openssl = sim::openssl;
using golden::Int;
using golden::RsaKey;

TEST_CASE("golden's modular arithmetic agrees with OpenSSL") {
  const int bits = GENERATE(2, 63, 64, 65, 521, 1024, 4096);
  const Int m = tb::random_modulus(bits), a = tb::random_below(m), b = tb::random_below(m);
  const auto big_m = openssl::to_bignum(m), big_a = openssl::to_bignum(a);
  const auto big_b = openssl::to_bignum(b), result = openssl::to_bignum(0);
  const auto context = openssl::own(BN_CTX_new(), BN_CTX_free);
  CAPTURE(m, a, b);

  REQUIRE(BN_mod_exp(result.get(), big_a.get(), big_b.get(), big_m.get(), context.get()));
  CHECK(golden::modular_power(a, b, m) == openssl::to_int(result.get()));

  const auto montgomery = openssl::own(BN_MONT_CTX_new(), BN_MONT_CTX_free);
  REQUIRE(BN_MONT_CTX_set(montgomery.get(), big_m.get(), context.get()));
  REQUIRE(BN_mod_mul_montgomery(result.get(), big_a.get(), big_b.get(), montgomery.get(),
                                context.get()));
  const int r_bits = (bits + BN_BITS2 - 1) / BN_BITS2 * BN_BITS2;
  CHECK(golden::montgomery_product(a, b, m, r_bits) == openssl::to_int(result.get()));

  CHECK(golden::montgomery_factor(m, 16) * m % 0x10000 == 0xffff);
}

TEST_CASE("golden's modular arithmetic at its edges") {
  CHECK(golden::modular_power(0, 0, 3) == 1);
  CHECK(golden::modular_power(3, 2, 9) == 0);
  CHECK(golden::modular_inverse(2, 9) == 5);
  CHECK_THROWS_AS(golden::modular_inverse(3, 9), std::domain_error);
}

TEST_CASE("golden recovers the CRT values of a key that OpenSSL made") {
  const RsaKey key = openssl::Key::rsa(1024).rsa_numbers();
  CAPTURE(key.n, key.d);
  const auto recovered = golden::recover_rsa_key(key.n, key.e, key.d);
  REQUIRE(recovered);
  CHECK(recovered->n == key.n);
  CHECK(recovered->p == key.p);
  CHECK(recovered->q == key.q);
  CHECK(recovered->dp == key.dp);
  CHECK(recovered->dq == key.dq);
  CHECK(recovered->q_inverse == key.q_inverse);
}

TEST_CASE("golden recovers keys with unequal primes, tiny primes and long public exponents") {
  for (const RsaKey& key : {tb::random_rsa_key(400, 112, 3), tb::random_rsa_key(9, 8),
                            tb::random_rsa_key(257, 255, tb::random_modulus(500))}) {
    const auto recovered = golden::recover_rsa_key(key.n, key.e, key.d);
    REQUIRE(recovered);
    CHECK(recovered->p == key.p);
    CHECK(recovered->q == key.q);
  }
}

TEST_CASE("golden finds no key in numbers that are none") {
  const RsaKey key = tb::random_rsa_key(128, 128);
  CHECK_FALSE(golden::recover_rsa_key(key.n, key.e, key.d + 2));
  CHECK_FALSE(golden::recover_rsa_key(key.n, key.e, 0));
  CHECK_FALSE(golden::recover_rsa_key(key.n, 1, 1));
  CHECK_FALSE(golden::recover_rsa_key(key.n + 1, key.e, key.d));
  CHECK_FALSE(golden::recover_rsa_key(0, key.e, key.d));
  CHECK_FALSE(golden::recover_rsa_key(key.p, key.e, key.dp));  // a prime has no factors
  CHECK_FALSE(golden::rsa_key_from_primes(key.p, key.p, key.e, key.d));
  CHECK_FALSE(golden::rsa_key_from_primes(key.n, 1, key.e, key.d));
}

TEST_CASE("golden's RSA signatures are OpenSSL's, whichever prime is the longer") {
  const int p_bits = GENERATE(300, 512, 725);
  const RsaKey key = tb::random_rsa_key(p_bits, 1025 - p_bits);
  for (const char* hash : {"SHA1", "SHA224", "SHA256", "SHA384", "SHA512"}) {
    CAPTURE(key.p, key.q, hash);
    CHECK(golden::rsa_private(sim::pkcs1_encode(hash, "message", 1025), key) ==
          openssl::Key::rsa(key).rsa_signature(hash, "message"));
  }
}

TEST_CASE("the PKCS #1 encoding refuses an unknown hash and a short modulus") {
  CHECK_THROWS_WITH(sim::pkcs1_encode("SHA7", "", 1024), "this build has no hash 'SHA7'");
  // SHA-256 takes 51 bytes, and the frame 11.
  CHECK(golden::bit_length(sim::pkcs1_encode("SHA256", "", 8 * 62)) == 8 * 60 + 1);
  CHECK_THROWS_WITH(sim::pkcs1_encode("SHA256", "", 8 * 61), "the modulus is too short for SHA256");
}
