// X25519 and Ed25519, through the driver and the bus.
#include <set>

#include "golden/sha2.h"
#include "tb_cpp/accelerator/accelerator_support.h"
#include "tb_cpp/support/rfc_vectors.h"

using golden::to_little_endian;
using sim::Profile;
using tb::in, tb::out, tb::random_string;
namespace edwards = golden::edwards25519;

namespace {

struct Device {
  explicit Device(Profile profile = Profile::fast) : accelerator{0, profile} {}

  pk_number store(const std::string& key) const {
    REQUIRE(pk_store_key(device, 5, in(key)) == PK_OK);
    return pk_stored_key(5);
  }
  std::string x25519(pk_number k, const std::string& u) {
    REQUIRE(pk_x25519(device, k, in(u), out(point)) == PK_OK);
    return point;
  }
  std::string sign(pk_number seed, const std::string& message, const pk_ed25519_mode* mode = {}) {
    REQUIRE(pk_ed25519_sign(device, mode, seed, in(message), out(signature)) == PK_OK);
    return signature;
  }
  void pass(const std::string& message) const {
    for (const pk_number piece : tb::pieces(message, static_cast<int>(message.size()))) {
      REQUIRE(pk_ed25519_sign_update(device, piece) == PK_OK);
    }
  }
  void two_passes(const std::string& seed, const std::string& first, const std::string& second,
                  const pk_ed25519_mode* mode = {}) const {
    REQUIRE(pk_ed25519_sign_begin(device, mode, in(seed)) == PK_OK);
    pass(first);
    REQUIRE(pk_ed25519_sign_rewind(device, mode) == PK_OK);
    pass(second);
  }
  pk_status verify(const std::string& key, const std::string& message, const std::string& claim,
                   const pk_ed25519_mode* mode = {}) const {
    return pk_ed25519_verify(device, mode, in(key), in(message), in(claim));
  }
  pk_status verify_in_pieces(const std::string& key, const std::string& message,
                             const pk_ed25519_mode* mode) const {
    pk_ed25519_verifier verifier;
    REQUIRE(pk_ed25519_verify_begin(device, &verifier, mode, in(key), in(signature)) == PK_OK);
    for (const pk_number piece : tb::pieces(message, 700)) {
      REQUIRE(pk_hash_update(device, &verifier.hash, piece) == PK_OK);
    }
    return pk_ed25519_verify_finish(device, &verifier);
  }

  tb::Accelerator accelerator;
  pk_device* device = accelerator.device();
  std::string point = std::string(32, 0), signature = std::string(64, 0);
};

pk_ed25519_mode mode_of(const golden::Ed25519Variant& variant) {
  const pk_ed25519_variant pure = variant.context.empty() ? PK_ED25519 : PK_ED25519_CTX;
  return {variant.prehash ? PK_ED25519_PH : pure, in(variant.context)};
}

// Changes a byte of the caller's message when a given program starts.
class MeddlingBus : public sim::SimulatedBus {
 public:
  MeddlingBus() : SimulatedBus{tb::accelerator_on_bus(Profile::fast, 0), tb::seeded()} {}
  void write32(uint32_t offset, uint32_t value) override {
    if (offset == PK_REG_CONTROL && value == 1U << PK_CONTROL_START && ++starts == at) *byte ^= 1;
    SimulatedBus::write32(offset, value);
  }

  int starts = 0, at = 0;
  char* byte = nullptr;
};

}  // namespace

TEST_CASE("the driver's X25519 gives the results of RFC 7748, with a stored key too") {
  Device on{GENERATE(Profile::fast, Profile::lean)};
  bool stored = false;
  for (const tb::X25519Vector& vector : tb::x25519_vectors()) {
    stored = !stored;
    const pk_number k = stored ? on.store(vector.k) : in(vector.k);
    CHECK(on.x25519(k, vector.u) == vector.result);
    if (vector.u != to_little_endian(9)) continue;
    REQUIRE(pk_x25519_public_key(on.device, k, out(on.point)) == PK_OK);
    CHECK(on.point == vector.result);
  }
}

TEST_CASE_METHOD(Device, "X25519 takes any u, and only the exchange refuses a secret of zeros") {
  const std::string k = random_string(32);
  for (const golden::Int& u :
       std::vector<golden::Int>{2, edwards::p() + 9, golden::power_of_two(256) - 1}) {
    REQUIRE(pk_x25519_exchange(device, in(k), in(to_little_endian(u)), out(point)) == PK_OK);
    CHECK(point == golden::x25519(k, to_little_endian(u)));
    CHECK_FALSE(tb::on_show(accelerator.port(), point));
  }
  for (const golden::Int& u : std::vector<golden::Int>{0, 1, edwards::p()}) {
    const std::string low = to_little_endian(u);
    CHECK(pk_x25519_exchange(device, in(k), in(low), out(point)) == PK_NOT_IN_SUBGROUP);
    CHECK(x25519(in(k), low) == std::string(32, 0));
  }
  CHECK_FALSE(tb::on_show(accelerator.port(), k));
}

TEST_CASE_METHOD(Device, "new keys on Curve25519 match their public halves") {
  std::string key(32, 0), own(32, 0);
  REQUIRE(pk_x25519_generate_key(device, out(key), out(own)) == PK_OK);
  CHECK(own == golden::x25519_base(key));
  REQUIRE(pk_x25519_generate_stored_key(device, 0, out(point)) == PK_OK);
  const std::string agreed = golden::x25519(key, point);
  CHECK(x25519(pk_stored_key(0), own) == agreed);

  REQUIRE(pk_ed25519_generate_key(device, out(key), out(own)) == PK_OK);
  CHECK(own == golden::ed25519_public_key(key));
  REQUIRE(pk_ed25519_generate_stored_key(device, 0, out(own)) == PK_OK);
  accelerator.random = [](std::span<uint8_t>) { return false; };
  CHECK(pk_ed25519_generate_stored_key(device, 0, out(point)) == PK_NO_RANDOM);
  CHECK(pk_x25519_generate_key(device, out(key), out(point)) == PK_NO_RANDOM);
  CHECK(golden::ed25519_verify(own, "message", sign(pk_stored_key(0), "message")));
}

TEST_CASE("the driver's Ed25519 gives the results of RFC 8032, with a stored key too") {
  const Profile profile = GENERATE(Profile::fast, Profile::lean);
  Device on{profile};
  bool stored = false;
  for (const tb::Ed25519Vector& vector : tb::ed25519_vectors()) {
    CAPTURE(vector.name);
    stored = !stored;
    const pk_number seed = stored ? on.store(vector.seed) : in(vector.seed);
    const pk_ed25519_mode mode = mode_of(vector.variant);
    CHECK(on.sign(seed, vector.message, &mode) == vector.signature);
    CHECK(on.verify(vector.public_key, vector.message, vector.signature, &mode) == PK_OK);
    if (profile == Profile::lean) continue;

    REQUIRE(pk_ed25519_public_key(on.device, seed, out(on.point)) == PK_OK);
    CHECK(on.point == vector.public_key);
    CHECK(on.verify(vector.public_key, vector.message + "x", vector.signature, &mode) ==
          PK_BAD_SIGNATURE);
    if (!vector.variant.prehash) continue;
    const pk_ed25519_mode given{PK_ED25519_PREHASHED, mode.context};
    const std::string digest = golden::sha2(512, vector.message);
    CHECK(on.sign(seed, digest, &given) == vector.signature);
    CHECK(on.verify(vector.public_key, digest, vector.signature, &given) == PK_OK);
  }
}

TEST_CASE_METHOD(Device, "Ed25519 signs and verifies all of a long message, whole and in pieces") {
  const std::string seed = random_string(32), key = golden::ed25519_public_key(seed);
  for (const auto& [length, variant] : std::vector<std::pair<size_t, golden::Ed25519Variant>>{
           {0, {}},
           {513, {false, random_string(63)}},
           {PK_ED25519_HELD_BYTES, {}},
           {PK_ED25519_HELD_BYTES + 1, {false, random_string(255)}},
           {PK_ED25519_HELD_BYTES, {true, "c"}},
           {9000, {true}}}) {
    CAPTURE(length, variant.prehash);
    const pk_ed25519_mode mode = mode_of(variant);
    const std::string message = random_string(length);
    const std::string expected = golden::ed25519_sign(seed, message, variant);
    CHECK(sign(in(seed), message, &mode) == expected);
    CHECK(verify(key, message, expected, &mode) == PK_OK);
    if (variant.prehash) continue;

    two_passes(seed, message, message, &mode);
    signature.assign(64, 0);
    REQUIRE(pk_ed25519_sign_finish(device, out(signature)) == PK_OK);
    CHECK(signature == expected);
    CHECK(verify_in_pieces(key, message, &mode) == PK_OK);
  }
  CHECK(verify_in_pieces(key, "another", nullptr) == PK_BAD_SIGNATURE);
}

TEST_CASE("a message that changes between the passes is refused, and nothing is released") {
  Device on{GENERATE(Profile::fast, Profile::lean)};
  const std::string seed = random_string(32), message = random_string(600);
  const std::string expected = golden::ed25519_sign(seed, message),
                    expanded = golden::sha2(512, seed);
  for (const std::string& second : {message.substr(1) + "x", message.substr(0, 599)}) {
    on.two_passes(seed, message, second);
    CHECK_FALSE(tb::on_show(on.accelerator.port(), expected, 52));
    CHECK(pk_ed25519_sign_finish(on.device, out(on.signature)) == PK_MESSAGE_CHANGED);
    CHECK(on.signature == std::string(64, 0));
    CHECK_FALSE(tb::on_show(on.accelerator.port(), expected));
    CHECK(pk_ed25519_sign_finish(on.device, out(on.signature)) == PK_NO_STREAM);
  }
  CHECK(on.sign(in(seed), message) == expected);
  CHECK(tb::on_show(on.accelerator.port(), expected));
  for (const std::string& secret :
       {seed, expanded, expanded.substr(32), golden::sha2(512, expanded.substr(32) + message)}) {
    CHECK_FALSE(tb::on_show(on.accelerator.port(), secret));
  }
}

TEST_CASE("memory that changes during a signature is signed as it was, or refused") {
  sim::Accelerator accelerator{std::make_unique<MeddlingBus>()};
  auto& bus = static_cast<MeddlingBus&>(accelerator.bus());
  const std::string seed = random_string(32);
  for (const bool held : {true, false}) {
    std::string message = random_string(PK_ED25519_HELD_BYTES + (held ? 0 : 1)), signature(64, 0);
    const std::string expected = held ? golden::ed25519_sign(seed, message) : signature;
    bus.starts = 0;
    bus.at = 1;
    bus.byte = &message[100];
    CHECK(pk_ed25519_sign(accelerator.device(), nullptr, in(seed), in(message), out(signature)) ==
          (held ? PK_OK : PK_MESSAGE_CHANGED));
    CHECK(signature == expected);
    CHECK((bus.starts == 1) == held);
  }
}

TEST_CASE_METHOD(Device, "Ed25519 refuses a bad key by name, and S + L") {
  const std::string seed = random_string(32), key = golden::ed25519_public_key(seed);
  const std::string good = golden::ed25519_sign(seed, "");
  const golden::Point of_order_two{0, edwards::p() - 1};
  for (const auto& [candidate, status] : std::vector<std::pair<std::string, pk_status>>{
           {key, PK_OK},
           {to_little_endian(edwards::p() + 1), PK_OUT_OF_RANGE},
           {to_little_endian(2), PK_NOT_ON_CURVE},
           {to_little_endian(golden::power_of_two(255) + 1), PK_NOT_ON_CURVE},
           {edwards::encode(edwards::neutral()), PK_NOT_IN_SUBGROUP},
           {edwards::encode(edwards::add(*edwards::decode(key), of_order_two)), PK_NOT_IN_SUBGROUP},
           {key + "x", PK_BAD_INPUT}}) {
    CHECK(pk_ed25519_validate_public_key(device, in(candidate)) == status);
    CHECK(verify(candidate, "", good) == status);
  }
  CHECK(verify(key, "", tb::with_order_added(good)) == PK_BAD_SIGNATURE);
  CHECK(verify(key, "", good.substr(1)) == PK_BAD_SIGNATURE);
}

TEST_CASE_METHOD(Device, "no length, variant or stage on Curve25519 is guessed") {
  const std::string seed = random_string(32), too_long(256, 'c');
  for (const std::string& key : {seed + golden::ed25519_public_key(seed), seed.substr(1)}) {
    for (const pk_number form : {in(key), store(key)}) {
      CHECK(pk_ed25519_sign(device, nullptr, form, in(""), out(signature)) == PK_BAD_INPUT);
      CHECK(pk_x25519(device, form, in(seed), out(point)) == PK_BAD_INPUT);
    }
    CHECK(pk_x25519(device, in(seed), in(key), out(point)) == PK_BAD_INPUT);
  }
  for (const pk_ed25519_mode& mode : std::vector<pk_ed25519_mode>{{PK_ED25519, in("c")},
                                                                  {PK_ED25519_CTX, in("")},
                                                                  {PK_ED25519_PH, in(too_long)},
                                                                  {PK_ED25519_PREHASHED, in("")}}) {
    CHECK(pk_ed25519_sign(device, &mode, in(seed), in(seed), out(signature)) == PK_BAD_INPUT);
    CHECK(pk_ed25519_sign_begin(device, &mode, in(seed)) == PK_BAD_INPUT);
    CHECK(verify(seed, seed, signature, &mode) == PK_BAD_INPUT);
  }
  CHECK(pk_ed25519_sign(device, nullptr, in(seed), in(""), nullptr) == PK_BAD_INPUT);
  CHECK(pk_ed25519_sign(device, nullptr, in(seed), store(seed), out(signature)) == PK_WRITE_ONLY);
  CHECK(pk_ed25519_verify_begin(device, nullptr, nullptr, in(seed), in(signature)) == PK_BAD_INPUT);
  CHECK(pk_ed25519_verify_finish(device, nullptr) == PK_BAD_INPUT);

  CHECK(pk_ed25519_sign_update(device, in("")) == PK_NO_STREAM);
  REQUIRE(pk_ed25519_sign_begin(device, nullptr, in(seed)) == PK_OK);
  CHECK(pk_ed25519_sign_finish(device, out(signature)) == PK_NO_STREAM);
  two_passes(seed, "", "");
  CHECK(pk_ed25519_sign_rewind(device, nullptr) == PK_NO_STREAM);
  CHECK(sign(in(seed), "") == golden::ed25519_sign(seed, ""));
}

TEST_CASE("X25519 and Ed25519 take the same cycles for every secret") {
  Device on{GENERATE(Profile::fast, Profile::lean)};
  REQUIRE(pk_prepare_ed25519_key(on.device, in(random_string(32))) == PK_OK);
  std::set<uint64_t> cycles;
  for (const std::string& key : {std::string(32, 0), std::string(32, '\xff'), random_string(32)}) {
    const uint64_t start = on.accelerator.port().cycles();
    on.x25519(in(key), key);
    REQUIRE(pk_x25519_public_key(on.device, in(key), out(on.point)) == PK_OK);
    on.sign(in(key), key);
    cycles.insert(on.accelerator.port().cycles() - start);
  }
  CHECK(cycles.size() == 1);
}

TEST_CASE_METHOD(Device,
                 "X25519, Ed25519 and P-256 keep their budgets in turn, as in a handshake") {
  const auto& p256 = golden::prime_curve("P-256");
  const std::string seed = random_string(32), key = golden::ed25519_public_key(seed);
  const golden::Int d = tb::random_secret(p256);
  REQUIRE(pk_prepare_ed25519_key(device, in(seed)) == PK_OK);
  REQUIRE(accelerator.prepare(p256).valid());
  std::set<uint64_t> cycles;
  for (int round = 0; round < 2; ++round) {
    REQUIRE(pk_x25519_public_key(device, in(random_string(32)), out(point)) == PK_OK);
    CHECK(pk_engine_cycles(device) <= 5'500);
    cycles.insert(*accelerator.sign(p256, d, tb::Bytes(32, 1), d).cycles);
    x25519(in(seed), point);
    CHECK(pk_engine_cycles(device) <= 17'000);
    sign(in(seed), key);
    CHECK(pk_engine_cycles(device) <= 5'500);
    CHECK(verify(key, key, signature) == PK_OK);
    CHECK(pk_engine_cycles(device) <= 20'800);
  }
  cycles.insert(*accelerator.sign(p256, d, tb::Bytes(32, 1), d).cycles);
  cycles.insert(*accelerator.sign(p256, d, tb::Bytes(32, 1), d).cycles);
  CHECK(cycles.size() == 1);
}

TEST_CASE_METHOD(Device, "an aborted Ed25519 signature shows no R, and the next one is right") {
  const std::string seed = random_string(32);
  bool finished = false;
  for (int delay = 0; !finished; delay = delay * 3 / 2 + 150) {
    CAPTURE(delay);
    const std::string message = random_string(8), expected = golden::ed25519_sign(seed, message);
    REQUIRE(pk_prepare_25519(device) == PK_OK);
    pk_defer(device);
    REQUIRE(pk_ed25519_sign(device, nullptr, in(seed), in(message), out(signature)) == PK_PENDING);
    accelerator.port().idle(delay);
    finished = accelerator.port().interrupt();
    REQUIRE(pk_abort(device) == PK_OK);
    CHECK(tb::on_show(accelerator.port(), expected, 1) == finished);
    CHECK(sign(in(seed), message) == expected);
  }
}

TEST_CASE("an accelerator without the hash engine and Curve25519 says so") {
  tb::Accelerator accelerator{"accelerator_small"};
  pk_device* device = accelerator.device();
  std::string bytes(32, 1), result(64, 0);
  pk_hash_context context;
  const auto statuses = [&] {
    return std::set{pk_hash(device, PK_SHA256, in(bytes), out(result)),
                    pk_hmac(device, PK_SHA256, in(bytes), in(bytes), out(result)),
                    pk_x25519(device, in(bytes), in(bytes), out(result)),
                    pk_ed25519_sign(device, nullptr, in(bytes), in(bytes), out(result)),
                    pk_sign_deterministic(device, &pk_p256, in(bytes), PK_SHA256, in(bytes), {},
                                          out(result), out(result))};
  };
  CHECK(pk_hash_begin(device, &context, PK_SHA256) == PK_UNSUPPORTED);
  CHECK(statuses() == std::set{PK_UNSUPPORTED});
  // The hardware says the same to a driver that does not ask.
  device->capabilities |= 1U << PK_CAPABILITIES_SHA2 | 1U << PK_CAPABILITIES_CURVE25519;
  CHECK(statuses() == std::set{PK_UNSUPPORTED});
}
