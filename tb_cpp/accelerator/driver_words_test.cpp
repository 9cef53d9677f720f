// How the driver moves words: by its own loops to mapped registers, and nothing twice.
#include <cstring>
#include <functional>
#include <random>

#include "tb_cpp/accelerator/accelerator_support.h"

using golden::Int;
using sim::DriverNumber;

namespace {

// Plain memory in an accelerator's place, since a Verilated one cannot be mapped. A program fills
// the slots of its results with noise, and leaves a copy of what it found.
class Memory {
 public:
  Memory(bool mapped, unsigned seed) : noise_{seed} {
    at(PK_REG_ID) = PK_VALUE_ID;
    at(PK_REG_VERSION) = PK_VALUE_VERSION;
    at(PK_REG_CAPABILITIES) = 0x400c00ffU | 163U << PK_CAPABILITIES_FIELD | 512U << 20;
    at(PK_REG_CURVE_BYTES) = 66;
    at(PK_REG_STATUS) = 1U << PK_STATUS_DONE;
    pk_platform platform{};
    platform.context = this;
    platform.max_polls = 1;
    platform.read = [](void* self, uint32_t offset) { return pk_mapped_read(self, offset); };
    platform.write = [](void* self, uint32_t offset, uint32_t value) {
      pk_mapped_write(self, offset, value);
    };
    if (mapped) {
      platform.read = pk_mapped_read;
      platform.write = pk_mapped_write;
    }
    platform.wait = [](void* self) { static_cast<Memory*>(self)->run(); };
    REQUIRE(pk_init(&device, &platform) == PK_OK);
    REQUIRE((device.mapped != nullptr) == mapped);
  }

  uint32_t& at(uint32_t offset) { return words[offset / 4]; }

  using Words = std::array<uint32_t, 0x2000>;
  Words words{};  // first, so that the platform's context is their address
  std::vector<Words> programs;
  pk_device device{};

 private:
  void run() {
    programs.push_back(words);
    for (uint32_t step = 0, first = 0; step < PK_MAX_STEPS && !(first >> PK_STEP_LAST & 1);
         ++step) {
      first = at(PK_REG_PROGRAM + 16 * step);
      const unsigned x = first >> PK_STEP_RESULT & 0xff, y = first >> PK_STEP_RESULT_Y & 0xff;
      for (unsigned word = 0; word < 128; ++word) {
        if (x < 32) at(tb::slot_word(x, word)) = noise_();
        if (y < 32 && y != 0) at(tb::slot_word(y, word)) = noise_();
      }
    }
  }

  std::minstd_rand noise_;
};

// Counts the words written to the slots of a curve or a modulus.
struct CountingBus : sim::SimulatedBus {
  CountingBus() : SimulatedBus{tb::accelerator_on_bus(sim::Profile::fast, 0), tb::seeded()} {}
  void write32(uint32_t offset, uint32_t value) override {
    words += offset >= tb::slot_word(0) && offset < tb::slot_word(slots) ? 1 : 0;
    SimulatedBus::write32(offset, value);
  }
  unsigned slots = PK_KEPT_SLOTS;
  int words = 0;
};

}  // namespace

TEST_CASE("mapped registers and kept numbers give each program what plain writes give it") {
  const unsigned seed = tb::random_int(1, 1 << 30);
  Memory plain{false, seed}, mapped{true, seed}, keeping{false, seed};
  tb::Bytes pool = tb::random_bytes(6000), own_bytes = tb::random_bytes(200);
  pk_curve own = pk_p256;
  const std::array<const pk_curve*, 7> curves{&pk_p256, &pk_p256, &pk_p256, &pk_p224,
                                              &pk_p521, &pk_b163, &own};
  const auto pick = [&](size_t length) {
    return pk_bytes(pool.data() + tb::random_int(0, 7), length);
  };

  int succeeded = 0;
  constexpr int calls = 12000;
  for (int call = 0; call < calls; ++call) {
    // A user's curve and modulus change in place, at times in one byte alone.
    if (tb::random_int(0, 3) == 0) own_bytes[tb::random_int(0, 199)] ^= 1;
    if (tb::random_int(0, 19) == 0) {
      const uint8_t* bytes = own_bytes.data() + tb::random_int(0, 4);
      own.p = bytes, own.a = bytes + 32, own.b = bytes + 64;
      own.n = bytes + 96, own.gx = bytes + 128, own.gy = bytes + 160;
    }
    const pk_curve* curve = curves[tb::random_int(0, curves.size() - 1)];
    const pk_number n = pk_bytes(own_bytes.data(), std::array{32, 128, 131}[tb::random_int(0, 2)]);
    const size_t bytes = pk_field_bytes(curve);
    const pk_number a = pick(tb::random_int(0, 1) != 0 ? bytes : tb::random_int(0, bytes + 1));
    const pk_number b = pick(bytes - 1), key = pick(32), message = pick(tb::random_int(0, 5000));
    const int kind = tb::random_int(0, 11), shift = tb::random_int(0, 5) % 4;
    const auto run = [&](Memory& memory) {
      pk_device* device = &memory.device;
      tb::Bytes output(600);
      uint8_t *x = output.data() + shift, *y = x + 300;
      const std::array<std::function<pk_status()>, 12> kinds{
          [&] { return pk_prepare_curve(device, curve); },
          [&] { return pk_prepare_rsa_modulus(device, n); },
          [&] { return pk_sign_with_nonce(device, curve, a, key, b, x, y); },
          [&] { return pk_sign_deterministic(device, curve, a, PK_SHA256, key, b, x, y); },
          [&] {
            return pk_verify(device, curve, {b, b}, key, a, b);
          },
          [&] {
            return pk_ecdh(device, curve, a, {b, b}, x);
          },
          [&] {
            return pk_point_multiply(device, curve, b, {a, b}, x, y, nullptr);
          },
          [&] { return pk_rsa_public(device, n, pk_bytes(b.bytes, 3), key, x); },
          [&] { return pk_multiply(device, key, key, key, x); },
          [&] { return pk_hash(device, PK_SHA224, message, x); },
          [&] { return pk_hmac(device, PK_SHA256, message, b, x); },
          [&] { return pk_x25519(device, key, key, x); }};
      memory.programs.clear();
      const pk_status status = kinds[kind]();
      return std::pair{status, output};
    };

    CAPTURE(call, kind);
    plain.device.kept.slots = 0;
    const auto expected = run(plain);
    succeeded += expected.first == PK_OK ? 1 : 0;
    for (Memory* memory : {&mapped, &keeping}) {
      const bool same_result = run(*memory) == expected;
      const bool same_words = memory->programs == plain.programs && memory->words == plain.words;
      REQUIRE(same_result);
      REQUIRE(same_words);
    }
  }
  CHECK(succeeded > calls * 3 / 4);
  CHECK(succeeded < calls);
}

TEST_CASE("a modulus is not taken for one whose copy a binary curve has written over") {
  Memory memory{true, 1};
  std::string n(128, '\x55'), output = n;
  REQUIRE(pk_prepare_rsa_modulus(&memory.device, tb::in(n)) == PK_OK);
  REQUIRE(pk_prepare_curve(&memory.device, &pk_b163) == PK_OK);
  std::memcpy(n.data(), memory.device.kept.words, n.size());
  REQUIRE(pk_rsa_public(&memory.device, tb::in(n), tb::in("3"), tb::in("2"), tb::out(output)) ==
          PK_OK);
  tb::Bytes sent(n.size());
  std::memcpy(sent.data(), &memory.at(tb::slot_word(0)), sent.size());
  CHECK(std::string{sent.rbegin(), sent.rend()} == n);
}

TEST_CASE("a read of mapped registers stops at a status that is no longer done") {
  // The result's first word lands on the status.
  Memory memory{true, 1};
  uint8_t* status = reinterpret_cast<uint8_t*>(&memory.at(PK_REG_STATUS));
  memory.device.platform.wait = nullptr;
  const std::string zeros(32, '\0');
  if (GENERATE(true, false)) {
    CHECK(pk_x25519(&memory.device, tb::in(zeros), tb::in(zeros), status) == PK_NO_DEVICE);
  } else {
    const pk_number eight = tb::in(std::string_view{zeros}.substr(0, 8));
    CHECK(pk_add(&memory.device, eight, eight, eight, status - 4) == PK_NO_DEVICE);
  }
}

TEST_CASE("after preparing, a curve or a modulus is sent once") {
  sim::Accelerator accelerator{std::make_unique<CountingBus>()};
  auto& bus = static_cast<CountingBus&>(accelerator.bus());
  pk_device* device = accelerator.device();
  const auto& curve = golden::prime_curve("P-256");
  const auto sent_to_sign = [&] {
    const Int d = tb::random_secret(curve), k = tb::random_secret(curve);
    const tb::Bytes digest = tb::random_bytes(32);
    DriverNumber r{0, 32}, s{0, 32};
    bus.words = 0;
    REQUIRE(pk_sign_with_nonce(device, &pk_p256, DriverNumber{d}, pk_bytes(digest.data(), 32),
                               DriverNumber{k}, r.data(), s.data()) == PK_OK);
    CHECK(std::array{r.value(), s.value()} == tb::ecdsa(curve, d, digest, k));
    return bus.words;
  };

  // Until then, a program of the user's own may use any readable slot.
  CHECK(sent_to_sign() == 48);
  bus.write32(tb::slot_word(0), 0);
  CHECK(sent_to_sign() == 48);
  REQUIRE(pk_prepare_curve(device, &pk_p256) == PK_OK);
  CHECK(sent_to_sign() == 0);
  bus.write32(tb::slot_word(3), 0);
  REQUIRE(pk_prepare_curve(device, &pk_p256) == PK_OK);
  CHECK(sent_to_sign() == 0);
  std::string digest(32, '\0');
  REQUIRE(pk_hash(device, PK_SHA256, tb::in("this takes slot 0"), tb::out(digest)) == PK_OK);
  CHECK(sent_to_sign() == 8);
  CHECK(sent_to_sign() == 0);

  bus.slots = 1;
  DriverNumber n{tb::random_bits(1024) | 1, 128}, output{0, 128};
  const auto sent_to_encrypt = [&] {
    const Int input = tb::random_bits(900);
    bus.words = 0;
    REQUIRE(pk_rsa_public(device, n, DriverNumber{3}, DriverNumber{input}, output.data()) == PK_OK);
    CHECK(output.value() == input * input * input % n.value());
    return bus.words;
  };
  CHECK(sent_to_encrypt() == 32);
  CHECK(sent_to_encrypt() == 0);
  n.data()[127] ^= 2;
  CHECK(sent_to_encrypt() == 32);
  REQUIRE(pk_zeroize(device) == PK_OK);
  CHECK(sent_to_encrypt() == 32);
  CHECK(sent_to_encrypt() == 32);
}
