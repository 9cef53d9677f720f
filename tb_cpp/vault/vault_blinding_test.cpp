// Blinding of keys that are not sealed, and its random bits, through the driver.
#include "tb_cpp/vault/vault_support.h"

using golden::Int;
using sim::DriverNumber;
using sim::Protection;
using tb::in;
using tb::random_string;
using tb::Vault;

TEST_CASE("blinded calls on a curve give the plain results") {
  const auto [name, field] = GENERATE(table<std::string, int>({{"P-256", 0}, {"K-163", 163}}));
  CAPTURE(name);
  const golden::Curve& curve = sim::curve_named(name);
  Vault vault{field};
  vault.protect(Protection::blinded);
  const Int d = tb::random_secret(curve), k = tb::random_secret(curve);
  const golden::Point q = curve.multiply(d, curve.generator), peer = tb::random_point(curve);
  const std::string digest = random_string(32);
  REQUIRE(pk_store_key(vault.device(), 3, DriverNumber{d}) == PK_OK);
  const pk_number key = pk_stored_key(3);

  CHECK(*vault.point_of(curve, key) == q);
  CHECK(*vault.ecdsa(curve, key, digest) == tb::rfc6979_signature(curve, d, digest));
  CHECK(golden::ecdsa_verify(curve, q, digest, *vault.ecdsa(curve, key, digest, {})));
  const auto chosen = vault.sign(curve, d, {sim::unsigned_data(digest), digest.size()}, k);
  CHECK(golden::Signature{chosen.r, chosen.s} == golden::ecdsa_sign(curve, d, k, digest));
  CHECK(*vault.agree(curve, key, peer) == curve.multiply(d, peer).x);
  CHECK(*vault.agree(curve, key, peer, true) == curve.multiply(d * curve.cofactor, peer).x);
  CHECK(vault.agree(curve, key, {peer.x, peer.y ^ 1}).status == PK_NOT_ON_CURVE);
  CHECK(vault.agree(curve, DriverNumber{curve.order}, peer).status == PK_OUT_OF_RANGE);
  const auto fresh = vault.generate_key(curve);
  CHECK(fresh.point == curve.multiply(fresh.value, curve.generator));
}

TEST_CASE("blinding stays within its bounds of cycles, which no key changes") {
  const golden::Curve& curve = sim::curve_named("P-256");
  const golden::RsaKey rsa = tb::random_rsa_key(1024, 1024);
  const std::string digest = random_string(32), u = golden::x25519_base(random_string(32));
  const golden::Point peer = tb::random_point(curve);
  Vault vault;
  pk_device* device = vault.device();

  // Each call prepares a fresh key, uses it, and checks the result.
  const std::vector<std::pair<double, std::function<void()>>> calls{
      {1.8,
       [&] {
         const Int d = tb::random_secret(curve);
         vault.prepare(curve);
         REQUIRE(*vault.ecdsa(curve, DriverNumber{d}, digest) ==
                 tb::rfc6979_signature(curve, d, digest));
       }},
      {1.8,
       [&] {
         const std::string seed = random_string(32);
         pk_prepare_ed25519_key(device, in(seed));
         REQUIRE(*vault.eddsa(in(seed), digest) == golden::ed25519_sign(seed, digest));
       }},
      {1.6,
       [&] {
         const Int d = tb::random_secret(curve);
         REQUIRE(*vault.agree(curve, DriverNumber{d}, peer) == curve.multiply(d, peer).x);
       }},
      {1.6,
       [&] {
         const std::string k = random_string(32);
         REQUIRE(*vault.exchange(in(k), u) == golden::x25519(k, u));
       }},
      {1.15, [&] {
         const Int input = tb::random_below(rsa.n);
         vault.prepare_key(rsa);
         REQUIRE(vault.rsa_private(input, rsa).value == golden::rsa_private(input, rsa));
       }}};

  for (const auto& [bound, call] : calls) {
    const auto cycles = [&, &run = call](Protection protection) {
      vault.protect(protection);
      run();
      return pk_engine_cycles(device) - pk_nonce_cycles(device);
    };
    const uint32_t plain = cycles(Protection::none), blinded = cycles(Protection::blinded);
    CAPTURE(bound, plain, blinded);
    CHECK((blinded > plain && blinded <= bound * plain));
    CHECK(cycles(Protection::blinded) == blinded);
  }
}

TEST_CASE("a blinded Ed25519 signature takes a long message, whole or in pieces") {
  Vault vault;
  vault.protect(Protection::blinded);
  const std::string seed = random_string(32);
  for (const size_t length : {0, 4096, 4097}) {
    const std::string message = random_string(length);
    CHECK(*vault.eddsa(in(seed), message) == golden::ed25519_sign(seed, message));
  }
  REQUIRE(pk_ed25519_sign_begin(vault.device(), nullptr, in(seed)) == PK_OK);
  REQUIRE(pk_ed25519_sign_update(vault.device(), in("abc")) == PK_OK);
  REQUIRE(pk_ed25519_sign_rewind(vault.device(), nullptr) == PK_OK);
  REQUIRE(pk_ed25519_sign_update(vault.device(), in("abc")) == PK_OK);
  CHECK(*vault.bytes(64, pk_ed25519_sign_finish) == golden::ed25519_sign(seed, "abc"));
  CHECK(*vault.bytes(32, pk_x25519_public_key, in(seed)) == golden::x25519_base(seed));
}

TEST_CASE("without fresh random bits a blinded call is refused by name, and verification works") {
  const golden::Curve& curve = sim::curve_named("P-256");
  const Int d = tb::random_secret(curve);
  const std::string digest = random_string(32);
  const golden::Signature right = tb::rfc6979_signature(curve, d, digest);
  Vault vault;
  REQUIRE(vault.seal(0, PK_FOR_ECDSA, curve, d) == PK_OK);
  vault.protect(Protection::blinded);
  const DriverNumber open{d};
  const pk_number key = GENERATE(true, false) ? pk_sealed_key(0) : open;

  const auto check_refusal = [&](pk_status status) {
    CHECK(vault.ecdsa(curve, key, digest).status == status);
    CHECK(vault
              .verify(curve, curve.multiply(d, curve.generator),
                      {sim::unsigned_data(digest), digest.size()}, right.r, right.s)
              .valid());
  };

  const auto random = std::exchange(vault.random, [](auto) { return false; });
  check_refusal(PK_NO_RANDOM);
  vault.random = random;

  // The port's last 256 bits serve once.
  const auto entropy = vault.port().entropy;
  for (const std::optional<uint32_t> word : {std::optional<uint32_t>{}, {0x5a5a5a5a}}) {
    vault.port().entropy = [word] { return word; };
    CHECK(*vault.ecdsa(curve, key, digest) == right);
    check_refusal(PK_NO_ENTROPY);
    vault.port().entropy = entropy;
    vault.port().idle(20);
  }

  // A slow source is awaited.
  vault.port().entropy = [&, calls = 0]() mutable {
    return ++calls % 3000 == 0 ? entropy() : std::nullopt;
  };
  for (int i = 0; i < 2; ++i) CHECK(*vault.ecdsa(curve, key, digest) == right);
}

TEST_CASE("what cannot be blinded is refused, and never runs plainly in silence") {
  const golden::Curve& curve = sim::curve_named("P-256");
  Vault vault;
  vault.protect(Protection::blinded);
  CHECK(vault.power(2, 3, 11).code == PK_UNSUPPORTED);
  CHECK(vault.multiply(curve, 2, curve.generator).code == PK_UNSUPPORTED);
  CHECK(vault.rsa_private(2, tb::small_rsa_key()).code == PK_UNSUPPORTED);
  CHECK(vault.exchange(in(random_string(32)), golden::to_little_endian(2)).status ==
        PK_NOT_ON_CURVE);
  CHECK(vault.rsa_public(2, 3, 11).value == 8);
  vault.protect(Protection::none);
  CHECK(vault.power(2, 3, 11).value == 8);
}

TEST_CASE("an accelerator without a vault says so") {
  Vault plain{sim::joined_accelerator(sim::Profile::fast, 0), tb::seeded()};
  const golden::Curve& curve = sim::curve_named("P-256");
  CHECK(pk_set_blinding(plain.device(), 1) == PK_UNSUPPORTED);
  CHECK(plain.seal(0, PK_FOR_ECDSA, curve, 1) == PK_UNSUPPORTED);
  CHECK(pk_lock_derivation(plain.device()) == PK_UNSUPPORTED);
  CHECK(plain.ecdsa(curve, pk_sealed_key(0), "digest").status == PK_UNSUPPORTED);
  CHECK(plain.point_of(curve, pk_sealed_key(0)).status == PK_UNSUPPORTED);
  CHECK(plain.eddsa(pk_sealed_key(0), "").status == PK_UNSUPPORTED);
  CHECK(pk_sealed_keys(plain.device()) == 0);
  CHECK(pk_check_cycles(plain.device()) == 0);
  CHECK_FALSE(plain.port().read(PK_REG_VAULT, {}).okay);
}
