// Sealed keys, their derivation, and pk_attach, through the driver.
#include <set>

#include "golden/compression.h"
#include "golden/sha2.h"
#include "tb_cpp/vault/vault_support.h"

using golden::Int;
using golden::to_little_endian;
using sim::DriverCurve;
using sim::DriverNumber;
using tb::in;
using tb::random_string;
using tb::Vault;

namespace {

const golden::Curve& p256() { return sim::curve_named("P-256"); }

// As docs/vault.md states it: 128 bytes by SP 800-108's counter mode.
std::string derived(Vault& vault, pk_use use, const golden::Curve* curve,
                    const std::string& label) {
  const int field = curve == nullptr ? 0 : sim::binary_field_of(*curve);
  const size_t bytes = curve == nullptr ? 32 : (curve->bits() + 7) / 8;
  const int kind = use + (field != 0 ? 8 : 0) + (curve != nullptr && curve->cofactor != 1 ? 16 : 0);
  std::string context = to_little_endian(bytes, 4) + to_little_endian(kind, 4);
  if (curve != nullptr) {
    const Int p = field != 0 ? 0 : dynamic_cast<const golden::PrimeCurve&>(*curve).p;
    for (const Int& number :
         {p, curve->a, curve->b, curve->order, curve->generator.x, curve->generator.y}) {
      context += to_little_endian(number, 72);
    }
  }
  context.resize(440);
  const std::string secret = to_little_endian(vault.port().model()["device_secret"].get());
  const std::string fixed = label + '\0' + context + sim::to_octets(1024, 4);
  std::string all;
  for (const int counter : {1, 2})
    all += golden::hmac_sha2(512, secret, sim::to_octets(counter, 4) + fixed);
  return all;
}

golden::Point derived_point(Vault& vault, pk_use use, const golden::Curve& curve,
                            const std::string& label) {
  const std::string bytes =
      derived(vault, use, &curve, label).substr(0, 2 * ((curve.bits() + 7) / 8));
  return curve.multiply(golden::from_little_endian(bytes) % curve.order, curve.generator);
}

pk_status derive(Vault& vault, unsigned index, pk_use use, const golden::Curve& curve,
                 const std::string& label) {
  return pk_derive_sealed_key(vault.device(), index, use, DriverCurve{curve}, in(label));
}

pk_status attach(Vault& vault) { return pk_attach(vault.device(), &vault.device()->platform); }

}  // namespace

TEST_CASE("a sealed key signs and agrees as the open one does") {
  const auto [name, field, sha] =
      GENERATE(table<std::string, int, pk_sha>({{"P-256", 0, PK_SHA224},
                                                {"P-521", 0, PK_SHA512},
                                                {"K-163", 163, PK_SHA256},
                                                {"B-233", 233, PK_SHA384}}));
  CAPTURE(name);
  const golden::Curve& curve = sim::curve_named(name);
  Vault vault{field};
  const Int d = tb::random_secret(curve);
  const golden::Point q = curve.multiply(d, curve.generator), peer = tb::random_point(curve);
  REQUIRE(vault.seal(0, PK_FOR_ECDSA, curve, d) == PK_OK);
  CHECK(*vault.point_of(curve, pk_sealed_key(0)) == q);
  const std::string digest = random_string(67);
  CHECK(*vault.ecdsa(curve, pk_sealed_key(0), digest, sha) ==
        tb::rfc6979_signature(curve, d, digest, sha));
  CHECK((pk_nonce_cycles(vault.device()) > 0 && pk_check_cycles(vault.device()) > 0));
  if (name == "P-521") return;

  const std::string extra = random_string(33), brief = random_string(17);
  CHECK(*vault.ecdsa(curve, pk_sealed_key(0), brief, sha, extra) ==
        *vault.ecdsa(curve, DriverNumber{d}, brief, sha, extra));
  const golden::Signature first = *vault.ecdsa(curve, pk_sealed_key(0), digest, {});
  CHECK(golden::ecdsa_verify(curve, q, digest, first));
  CHECK((*vault.ecdsa(curve, pk_sealed_key(0), digest, {})).r != first.r);

  REQUIRE(pk_store_key(vault.device(), 0, DriverNumber{d}) == PK_OK);
  REQUIRE(pk_seal_key(vault.device(), 11, PK_FOR_ECDH, DriverCurve{curve}, pk_stored_key(0)) ==
          PK_OK);
  const pk_number key = pk_sealed_key(11);
  CHECK(*vault.agree(curve, key, peer) == curve.multiply(d, peer).x);
  CHECK(*vault.agree(curve, key, peer, true) == curve.multiply(d * curve.cofactor, peer).x);
  CHECK(vault.agree(curve, key, {peer.x, peer.y ^ 1}).status == PK_NOT_ON_CURVE);
  if (name != "K-163") return;
  CHECK(vault.agree(curve, key, {peer.x + golden::power_of_two(163), peer.y}).status ==
        PK_OUT_OF_RANGE);
  CHECK(vault.agree(curve, key, curve.add(peer, {0, 1})).status == PK_NOT_IN_SUBGROUP);
}

TEST_CASE("a sealed key on a prime curve with a cofactor refuses a peer outside the subgroup") {
  // y^2 = x^3 + x has p + 1 points if p is 3 modulo 4.
  Int n = golden::power_of_two(160), p;
  do {
    mpz_nextprime(n.get_mpz_t(), n.get_mpz_t());
    p = 12 * n - 1;
  } while (mpz_probab_prime_p(p.get_mpz_t(), 20) == 0);
  golden::PrimeCurve curve{p, 1, 0};
  golden::Point any;
  for (Int x = 2; curve.generator.x == 0 || curve.multiply(4 * n, any).infinity; ++x) {
    const auto found = golden::decompress(curve, x, false);
    if (!found) continue;
    any = *found;
    curve.generator = curve.multiply(12, any);
  }
  curve.order = n;
  curve.cofactor = 12;

  Vault vault;
  const Int d = tb::random_secret(curve);
  const golden::Point peer = tb::random_point(curve);
  REQUIRE(vault.seal(0, PK_FOR_ECDH, curve, d) == PK_OK);
  CHECK(*vault.agree(curve, pk_sealed_key(0), peer) == curve.multiply(d, peer).x);
  for (const golden::Point& outside : {any, curve.multiply(4, any), golden::Point{0, 0}}) {
    CHECK(vault.agree(curve, pk_sealed_key(0), outside).status == PK_NOT_IN_SUBGROUP);
  }
}

TEST_CASE(
    "sealed keys of X25519 and Ed25519 give the RFCs' results, for every variant and length") {
  Vault vault;
  pk_device* device = vault.device();
  const std::string seed = random_string(32), peer = golden::x25519_base(random_string(32));
  REQUIRE(vault.seal(1, PK_FOR_X25519, seed) == PK_OK);
  CHECK(*vault.bytes(32, pk_x25519_public_key, pk_sealed_key(1)) == golden::x25519_base(seed));
  CHECK(*vault.exchange(pk_sealed_key(1), peer) == golden::x25519(seed, peer));
  CHECK(vault.exchange(pk_sealed_key(1), to_little_endian(1)).status == PK_NOT_IN_SUBGROUP);
  CHECK(vault.exchange(pk_sealed_key(1), to_little_endian(2)).status == PK_NOT_ON_CURVE);

  REQUIRE(pk_store_key(device, 0, in(seed)) == PK_OK);
  REQUIRE(pk_seal_key(device, 2, PK_FOR_ED25519, nullptr, pk_stored_key(0)) == PK_OK);
  const pk_number key = pk_sealed_key(2);
  CHECK(*vault.bytes(32, pk_ed25519_public_key, key) == golden::ed25519_public_key(seed));
  for (const size_t length : {0, 513, 4096, 4099}) {
    const std::string message = random_string(length);
    CHECK(*vault.eddsa(key, message) == golden::ed25519_sign(seed, message));
  }
  const std::string message = random_string(700), context = random_string(255);
  const pk_ed25519_mode ctx{PK_ED25519_CTX, in(context)}, ph{PK_ED25519_PH, in("")},
      hashed{PK_ED25519_PREHASHED, in("x")};
  CHECK(*vault.eddsa(key, message, &ctx) == golden::ed25519_sign(seed, message, {false, context}));
  CHECK(*vault.eddsa(key, message, &ph) == golden::ed25519_sign(seed, message, {true, ""}));
  CHECK(*vault.eddsa(key, golden::sha2(512, message), &hashed) ==
        golden::ed25519_sign(seed, message, {true, "x"}));

  const auto in_pieces = [&](const std::string& again) {
    REQUIRE(pk_ed25519_sign_begin(device, &ctx, key) == PK_OK);
    for (const pk_number piece : tb::pieces(message, 400))
      REQUIRE(pk_ed25519_sign_update(device, piece) == PK_OK);
    REQUIRE(pk_ed25519_sign_rewind(device, &ctx) == PK_OK);
    CHECK(*vault.bytes(32, pk_hash, PK_SHA256, in("between")) == golden::sha2(256, "between"));
    for (const pk_number piece : tb::pieces(again, 400))
      REQUIRE(pk_ed25519_sign_update(device, piece) == PK_OK);
    return vault.bytes(64, pk_ed25519_sign_finish);
  };
  const auto changed = in_pieces(message + "!");
  CHECK((changed.status == PK_MESSAGE_CHANGED && changed.value == std::string(64, '\0')));
  CHECK(*in_pieces(message) == golden::ed25519_sign(seed, message, {false, context}));
}

TEST_CASE("a sealed RSA key gives the private operation, and only on its own modulus") {
  const auto [p_bits, q_bits, e] =
      GENERATE(table<int, int, int>({{512, 512, 65537}, {200, 281, 3}}));
  Vault vault;
  golden::RsaKey key = tb::random_rsa_key(p_bits, q_bits, e);
  const Int input = tb::random_below(key.n);
  REQUIRE(vault.seal(4, key) == PK_OK);
  CHECK(*vault.sealed_rsa(4, key.n, input) == golden::rsa_private(input, key));
  CHECK(*vault.sealed_rsa(4, key.n, 1, 131) == 1);
  CHECK(vault.sealed_rsa(4, key.n, key.n).status == PK_OUT_OF_RANGE);
  CHECK(vault.sealed_rsa(4, key.n + 2, input).status == PK_SEALED);
  CHECK(vault.point_of(p256(), pk_sealed_key(4)).status == PK_SEALED);
  DriverNumber n{0, DriverNumber{key.n}.size()},
      given_e{-1 + golden::power_of_two(8 * PK_SEALED_E_BYTES)};
  CHECK(pk_sealed_rsa_public_key(vault.device(), 4, n.size() - 1, n.data(), given_e.data()) ==
        PK_SEALED);
  REQUIRE(pk_sealed_rsa_public_key(vault.device(), 4, n.size(), n.data(), given_e.data()) == PK_OK);
  CHECK((n.value() == key.n && given_e.value() == e));

  key.dp ^= 2;
  CHECK(vault.seal(5, key) == PK_BAD_INPUT);
  key.e = golden::power_of_two(512) + 1;
  CHECK(vault.seal(5, key) == PK_UNSUPPORTED);
  CHECK(pk_sealed_keys(vault.device()) == 1 << 4);
}

TEST_CASE("a sealed key serves its own use and curve, and nothing else") {
  Vault vault;
  pk_device* device = vault.device();
  const golden::Curve &curve = p256(), &other = sim::curve_named("secp256k1");
  const Int d = tb::random_secret(curve);
  const std::string bytes = random_string(32), u = golden::x25519_base(bytes);
  const golden::RsaKey rsa = tb::random_rsa_key(128, 128);
  REQUIRE(vault.seal(0, PK_FOR_ECDSA, curve, d) == PK_OK);
  REQUIRE(vault.seal(1, PK_FOR_ECDH, curve, d) == PK_OK);
  REQUIRE(vault.seal(2, PK_FOR_ED25519, bytes) == PK_OK);
  REQUIRE(vault.seal(3, PK_FOR_X25519, bytes) == PK_OK);
  REQUIRE(vault.seal(4, rsa) == PK_OK);

  for (const unsigned index : {0, 1, 2, 3, 4, 5, 12}) {
    CAPTURE(index);
    const pk_number key = pk_sealed_key(index);
    const auto only = [&](unsigned own) { return index == own ? PK_OK : PK_SEALED; };
    CHECK(vault.ecdsa(curve, key, bytes).status == only(0));
    CHECK(vault.agree(curve, key, curve.generator).status == only(1));
    CHECK(vault.eddsa(key, bytes).status == only(2));
    CHECK(vault.exchange(key, u).status == only(3));
    CHECK(vault.sealed_rsa(index, rsa.n, 2).status == only(4));
    CHECK(vault.point_of(curve, key).status == (index < 2 ? PK_OK : PK_SEALED));
    CHECK(vault.bytes(32, pk_ed25519_public_key, key).status == only(2));
    CHECK(vault.bytes(32, pk_x25519_public_key, key).status == only(3));

    CHECK(vault.ecdsa(other, key, bytes).status == PK_SEALED);
    CHECK(vault.ecdsa(sim::curve_named("P-224"), key, bytes).status == PK_SEALED);
    CHECK(vault.agree(other, key, other.generator).status == PK_SEALED);
    std::string s(32, '\0');
    CHECK(
        vault.bytes(32, pk_sign_with_nonce, &pk_p256, key, in(bytes), in("k"), tb::out(s)).status ==
        PK_SEALED);
    CHECK(vault.bytes(32, pk_hmac, PK_SHA256, key, in("")).status == PK_SEALED);
    CHECK(vault.bytes(32, pk_power, DriverNumber{rsa.n}, in("2"), key).status == PK_SEALED);
    CHECK(pk_seal_key(device, 9, PK_FOR_X25519, nullptr, key) == PK_SEALED);
    CHECK(pk_store_key(device, 0, key) == PK_WRITE_ONLY);
  }

  CHECK(vault.seal(0, PK_FOR_ECDSA, curve, 1) == PK_SEALED);
  CHECK(*vault.point_of(curve, pk_sealed_key(0)) == curve.multiply(d, curve.generator));
  REQUIRE(pk_destroy_sealed_key(device, 0) == PK_OK);
  CHECK(vault.ecdsa(curve, pk_sealed_key(0), bytes).status == PK_SEALED);
  CHECK(pk_sealed_keys(device) == 0b11110);
  vault.zeroize();
  CHECK(pk_sealed_keys(device) == 0);
}

TEST_CASE("a key that cannot be sealed is refused by name, and leaves its place free") {
  Vault vault;
  pk_device* device = vault.device();
  CHECK(vault.seal(0, PK_FOR_ECDSA, p256(), 0) == PK_OUT_OF_RANGE);
  CHECK(vault.seal(0, PK_FOR_ECDSA, p256(), p256().order) == PK_OUT_OF_RANGE);
  CHECK(vault.seal(0, PK_FOR_ECDH, sim::curve_named("K-163"), 1) == PK_UNSUPPORTED);
  CHECK(vault.seal(0, PK_FOR_ED25519, random_string(64)) == PK_BAD_INPUT);
  CHECK(vault.seal(0, PK_FOR_ECDSA, random_string(32)) == PK_BAD_INPUT);
  CHECK(vault.seal(0, static_cast<pk_use>(PK_USE_RSA), random_string(32)) == PK_BAD_INPUT);
  CHECK(vault.seal(PK_SEALED_KEYS, PK_FOR_X25519, random_string(32)) == PK_BAD_INPUT);
  CHECK(derive(vault, 0, PK_FOR_ECDSA, p256(), std::string(513, 'x')) == PK_OUT_OF_RANGE);
  golden::PrimeCurve bent = golden::prime_curve("P-256");
  bent.generator.y ^= 1;
  CHECK(vault.seal(0, PK_FOR_ECDSA, bent, 1) == PK_NOT_ON_CURVE);
  CHECK(pk_sealed_keys(device) == 0);

  // No copy stays where a program could reach it.
  REQUIRE(vault.seal(0, PK_FOR_ECDSA, p256(), tb::random_secret(p256())) == PK_OK);
  device->key_bytes[0] = 32;
  device->key_slot[0] = 15;
  CHECK(vault.point_of(p256(), pk_stored_key(0)).status == PK_OUT_OF_RANGE);
}

TEST_CASE("keys that the vault draws differ, and work") {
  Vault vault;
  std::set<Int> seen;
  for (const unsigned index : {0, 1}) {
    REQUIRE(pk_generate_sealed_key(vault.device(), index, PK_FOR_ECDSA, &pk_p256) == PK_OK);
    const golden::Point q = *vault.point_of(p256(), pk_sealed_key(index));
    CHECK(golden::ecdsa_verify(p256(), q, "digest",
                               *vault.ecdsa(p256(), pk_sealed_key(index), "digest")));
    seen.insert(q.x);
  }

  Vault binary{163};
  const golden::Curve& k163 = sim::curve_named("K-163");
  REQUIRE(pk_generate_sealed_key(binary.device(), 0, PK_FOR_ECDH, &pk_k163) == PK_OK);
  CHECK(k163.contains(*binary.point_of(k163, pk_sealed_key(0))));

  // Either source alone changes the key.
  for (const int constant : {0, 1, 2}) {
    for (int repeat = 0; repeat < 2; ++repeat) {
      Vault twin{0, {sim::Profile::fast, constant == 0 ? 2 + repeat : 1}};
      if (constant != 1) {
        twin.random = [](std::span<uint8_t> bytes) { return std::ranges::fill(bytes, 7), true; };
      }
      REQUIRE(pk_generate_sealed_key(twin.device(), 0, PK_FOR_ED25519, nullptr) == PK_OK);
      seen.insert(sim::from_octets(*twin.bytes(32, pk_ed25519_public_key, pk_sealed_key(0))));
    }
  }
  CHECK(seen.size() == 2 + 2 + 2 + 1);
}

TEST_CASE("a derived key follows SP 800-108 from the secret, the label, the use and the curve") {
  Vault vault{163};
  unsigned index = 0;
  for (const auto& [use, name, label] : std::vector<std::tuple<pk_use, std::string, std::string>>{
           {PK_FOR_ECDSA, "P-256", "identity"},
           {PK_FOR_ECDH, "P-256", "identity"},
           {PK_FOR_ECDSA, "P-256", ""},
           {PK_FOR_ECDSA, "P-521", random_string(512)},
           {PK_FOR_ECDH, "K-163", "odd"}}) {
    CAPTURE(use, name, label.size());
    const golden::Curve& curve = sim::curve_named(name);
    REQUIRE(derive(vault, index, use, curve, label) == PK_OK);
    CHECK(*vault.point_of(curve, pk_sealed_key(index++)) ==
          derived_point(vault, use, curve, label));
  }
  for (const pk_use use : {PK_FOR_ED25519, PK_FOR_X25519}) {
    REQUIRE(pk_derive_sealed_key(vault.device(), index, use, nullptr, in("identity")) == PK_OK);
    const std::string key = derived(vault, use, nullptr, "identity").substr(0, 32);
    const bool signs = use == PK_FOR_ED25519;
    CHECK(*vault.bytes(32, signs ? pk_ed25519_public_key : pk_x25519_public_key,
                       pk_sealed_key(index++)) ==
          (signs ? golden::ed25519_public_key(key) : golden::x25519_base(key)));
  }
}

TEST_CASE("a later stage attaches to the identity, and only a reset lifts the lock") {
  Vault vault;
  pk_device* device = vault.device();
  const golden::Point identity = derived_point(vault, PK_FOR_ECDSA, p256(), "identity");
  for (int boot = 0; boot < 2; ++boot) {
    REQUIRE(derive(vault, 7, PK_FOR_ECDSA, p256(), "identity") == PK_OK);
    REQUIRE(pk_lock_derivation(device) == PK_OK);

    // The earlier stage leaves a stored key, a withheld R, barred slots and a running program.
    REQUIRE(pk_store_key(device, PK_KEYS - 1, in("key")) == PK_OK);
    REQUIRE(pk_ed25519_sign_begin(device, nullptr, in(random_string(32))) == PK_OK);
    REQUIRE(pk_ed25519_sign_rewind(device, nullptr) == PK_OK);
    std::string unused(32, '\0');
    pk_defer(device);
    REQUIRE(pk_x25519(device, in(unused), in(unused), tb::out(unused)) == PK_PENDING);

    REQUIRE(attach(vault) == PK_OK);
    CHECK(vault.port().read32(PK_REG_WRITE_ONLY) == 0);
    CHECK(pk_sealed_keys(device) == 1 << 7);
    CHECK(golden::ecdsa_verify(p256(), identity, "digest",
                               *vault.ecdsa(p256(), pk_sealed_key(7), "digest")));
    CHECK(*vault.bytes(32, pk_hmac, PK_SHA256, in("key"), in("text")) ==
          golden::hmac_sha2(256, "key", "text"));
    CHECK(derive(vault, 8, PK_FOR_ECDSA, p256(), "identity") == PK_LOCKED);

    // It awaits a zeroize.
    vault.port().write32(PK_REG_CONTROL, 1 << PK_CONTROL_ZEROIZE);
    REQUIRE(attach(vault) == PK_OK);
    CHECK(pk_sealed_keys(device) == 0);
    CHECK(derive(vault, 8, PK_FOR_ECDSA, p256(), "identity") == PK_LOCKED);
    REQUIRE(pk_generate_sealed_key(device, 8, PK_FOR_X25519, nullptr) == PK_OK);

    vault.port().reset();
    CHECK(pk_sealed_keys(device) == 0);
    REQUIRE(attach(vault) == PK_OK);
  }
}

TEST_CASE("an abort in any part of a sealed operation leaves the key whole, and a new one unmade") {
  Vault vault;
  pk_device* device = vault.device();
  const golden::Curve& curve = sim::curve_named("brainpoolP160r1");
  const Int d = tb::random_secret(curve);
  REQUIRE(vault.seal(0, PK_FOR_ECDSA, curve, d) == PK_OK);
  const golden::Signature right = tb::rfc6979_signature(curve, d, "digest");
  const DriverCurve on{curve};
  std::string r(20, '\0'), s(20, '\0');
  for (int round = 0; round < 8; ++round) {
    pk_defer(device);
    REQUIRE((round % 2 == 0 ? pk_derive_sealed_key(device, 1, PK_FOR_ECDH, on, in("label"))
                            : pk_sign(device, on, pk_sealed_key(0), in("digest"), tb::out(r),
                                      tb::out(s))) == PK_PENDING);
    vault.port().idle(tb::random_int(0, 1000 * round));
    REQUIRE(pk_abort(device) == PK_OK);
    CHECK(pk_sealed_keys(device) == 1);
    CHECK(vault.port().read32(PK_REG_RECEIPT) == 0);
  }
  CHECK(*vault.ecdsa(curve, pk_sealed_key(0), "digest") == right);
}

TEST_CASE("the driver withholds a sealed signature whose input or output has changed in a slot") {
  Vault vault;
  pk_device* device = vault.device();
  REQUIRE(vault.seal(0, PK_FOR_ECDSA, p256(), 1) == PK_OK);
  std::string r(32, '\0'), s(32, '\0');
  pk_defer(device);
  REQUIRE(pk_sign(device, &pk_p256, pk_sealed_key(0), in("digest"), tb::out(r), tb::out(s)) ==
          PK_PENDING);
  vault.port().wait();
  if (GENERATE(true, false)) {
    const uint32_t word = tb::slot_word(12, tb::random_int(0, 7));
    vault.port().write32(word, vault.port().read32(word) ^ 1U << tb::random_int(0, 31));
  } else {
    vault.port().write32(tb::slot_word(10), 1);
    vault.port().write32(PK_REG_CONTROL, 1 << PK_CONTROL_START);
  }
  CHECK(pk_finish(device) == PK_FAULT);
  CHECK(r + s == std::string(64, '\0'));
  CHECK(vault.ecdsa(p256(), pk_sealed_key(0), "digest").status == PK_OK);
}
