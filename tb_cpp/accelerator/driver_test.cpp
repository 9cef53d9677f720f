// The driver as firmware meets it: deferred calls, stored keys, failures, and the cross-compiler.
#include <functional>
#include <iterator>
#include <set>
#include <sstream>

#include "tb_cpp/accelerator/accelerator_support.h"
#include "tb_cpp/support/manual.h"
#include "tb_cpp/support/process.h"

using golden::Int;
using sim::DriverNumber;
using sim::DriverPoint;

namespace {

// 2^10 mod 1001, which is 23.
struct Power {
  pk_status call(pk_device* device) {
    result = DriverNumber{0, 2};
    return pk_power(device, DriverNumber{1001}, DriverNumber{2}, DriverNumber{10}, result.data());
  }
  bool works(pk_device* device) { return call(device) == PK_OK && result.value() == 23; }

  DriverNumber result{0};
};

// Calls `before` ahead of each transfer.
class WatchedBus : public sim::SimulatedBus {
 public:
  WatchedBus() : SimulatedBus{tb::accelerator_on_bus(sim::Profile::fast, 0), tb::seeded()} {}
  uint32_t read32(uint32_t offset) override {
    before(true);
    const Answer answer = read(offset, {});
    denied += answer.okay ? 0 : 1;
    return answer.data;
  }
  void write32(uint32_t offset, uint32_t value) override {
    before(false);
    denied += write(offset, value, 0xf, {}) ? 0 : 1;
  }

  std::function<void(bool)> before = [](bool /*reads*/) {};
  int denied = 0;
};

bool readable_anywhere(sim::SimulatedBus& bus, const Int& secret) {
  const uint32_t word = Int{secret & 0xffffffffU}.get_ui();
  bool found = false;
  for (unsigned slot = 0; slot < 32; ++slot) found |= bus.read32(tb::slot_word(slot)) == word;
  return found;
}

std::set<std::string> undefined_symbols(const std::string& object) {
  std::istringstream lines{tb::run({"riscv64-unknown-elf-nm", "-u", "-j", object}).out};
  return {std::istream_iterator<std::string>{lines}, {}};
}

}  // namespace

TEST_CASE("a deferred call returns at once, and is finished after the interrupt") {
  tb::Accelerator accelerator;
  pk_device* device = accelerator.device();
  Power power, other;
  CHECK(pk_poll(device) == PK_BAD_INPUT);

  pk_defer(device);
  REQUIRE(power.call(device) == PK_PENDING);
  CHECK_FALSE(accelerator.port().interrupt());
  CHECK(pk_poll(device) == PK_PENDING);
  CHECK(other.call(device) == PK_BUSY);
  accelerator.port().wait();
  REQUIRE(accelerator.port().interrupt());
  CHECK(pk_poll(device) == PK_OK);
  CHECK(power.result.value() == 23);
  CHECK_FALSE(accelerator.port().interrupt());
  CHECK(pk_program_cycles(device) > pk_engine_cycles(device));

  const DriverNumber even{10};
  pk_defer(device);
  REQUIRE(pk_add(device, even, even, even, power.result.data()) == PK_PENDING);
  accelerator.port().wait();
  CHECK(accelerator.port().interrupt());
  CHECK(pk_finish(device) == PK_BAD_MODULUS);

  for (const auto give_up : {pk_abort, pk_zeroize}) {
    pk_defer(device);
    REQUIRE(power.call(device) == PK_PENDING);
    CHECK(give_up(device) == PK_OK);
    CHECK_FALSE(accelerator.port().interrupt());
    CHECK(other.works(device));
  }

  pk_defer(device);
  REQUIRE(power.call(device) == PK_PENDING);
  accelerator.port().write32(PK_REG_CONTROL, 1U << PK_CONTROL_ABORT);
  CHECK(pk_finish(device) == PK_ABORTED);
}

TEST_CASE("a call that runs out of polls is aborted, and the next one works") {
  tb::Accelerator accelerator;
  pk_device* device = accelerator.device();
  pk_platform polling = device->platform;
  polling.wait = nullptr;
  polling.read_words = nullptr;
  polling.max_polls = 5;
  Power power;
  CHECK(pk_init(device, &polling) == PK_TIMEOUT);
  CHECK(power.call(device) == PK_NO_DEVICE);

  polling.max_polls = 3000;
  REQUIRE(pk_init(device, &polling) == PK_OK);
  DriverNumber result{0};
  CHECK(pk_power(device, DriverNumber{7}, DriverNumber{2}, DriverNumber{1, 512}, result.data()) ==
        PK_TIMEOUT);
  CHECK(power.works(device));
}

TEST_CASE("the driver finds no device on a dead bus") {
  uint32_t stuck = GENERATE(0U, ~0U, PK_VALUE_ID);
  pk_platform platform{};
  pk_device device;
  CHECK(pk_init(&device, &platform) == PK_BAD_INPUT);
  platform.context = &stuck;
  platform.read = [](void* value, uint32_t) { return *static_cast<uint32_t*>(value); };
  platform.write = [](void*, uint32_t, uint32_t) { FAIL("wrote to an unknown device"); };
  platform.max_polls = 10;
  CHECK(pk_init(&device, &platform) == PK_NO_DEVICE);
  CHECK(Power{}.call(&device) == PK_NO_DEVICE);
  CHECK(pk_zeroize(&device) == PK_NO_DEVICE);
  CHECK(pk_status_name(PK_NO_DEVICE) == std::string{"no_device"});
}

TEST_CASE("a reset or a failure of the bus at any transfer gives no wrong answer") {
  sim::Accelerator accelerator{std::make_unique<WatchedBus>()};
  auto& bus = static_cast<WatchedBus&>(accelerator.bus());
  pk_device* device = accelerator.device();
  Power power;
  int transfers = 0, reads = 0;
  bus.before = [&](bool reading) {
    ++transfers;
    reads += reading ? 1 : 0;
  };
  REQUIRE(power.works(device));
  CHECK(reads == 3);  // the status, the result's one word, and the status again

  for (int at = 0, total = transfers; at < total; ++at) {
    CAPTURE(at);
    int left = at;
    bus.before = [&](bool) {
      if (left-- == 0) bus.reset();
    };
    const pk_status status = power.call(device);
    CHECK((status == PK_NO_DEVICE || (status == PK_OK && power.result.value() == 23)));
    REQUIRE(pk_init(device, &device->platform) == PK_OK);

    left = at;
    bus.before = [&](bool) {
      if (left-- == 0) throw std::domain_error{"unplugged"};
    };
    CHECK_THROWS_AS(accelerator.power(2, 10, 1001), std::domain_error);
    accelerator.zeroize();
    REQUIRE(power.works(device));
  }
}

TEST_CASE("after a reset in mid-call, no access is denied but a read that the status had allowed") {
  sim::Accelerator accelerator{std::make_unique<WatchedBus>()};
  auto& bus = static_cast<WatchedBus&>(accelerator.bus());
  pk_device* device = accelerator.device();
  constexpr int words = 8;
  DriverNumber m{1001, 4 * words}, result{0, 4 * words};
  const auto call = [&] {
    return pk_power(device, m, DriverNumber{2}, DriverNumber{3}, result.data());
  };
  int transfers = 0, unavoidable = 0;
  bus.before = [&](bool) { ++transfers; };
  REQUIRE(call() == PK_OK);

  for (int at = 0, total = transfers; at < total; ++at) {
    int left = at;
    bus.denied = 0;
    bus.before = [&](bool) {
      if (left-- == 0) bus.reset();
    };
    call();
    CHECK(call() == PK_NO_DEVICE);
    CAPTURE(at);
    CHECK(bus.denied <= 1);
    unavoidable += bus.denied;
    REQUIRE(pk_init(device, &device->platform) == PK_OK);
  }
  CHECK(unavoidable == words);
}

TEST_CASE("the driver reads no register that version 1.0 of the map lacks") {
  struct FirstVersion : WatchedBus {
    uint32_t read32(uint32_t offset) override {
      CHECK(offset != PK_REG_CURVE_BYTES);
      return offset == PK_REG_VERSION ? 0x00010000 : WatchedBus::read32(offset);
    }
  };
  sim::Accelerator accelerator{std::make_unique<FirstVersion>()};
  const auto& curve = golden::prime_curve("P-521");
  CHECK(accelerator.validate(curve, curve.generator).code == PK_OK);
}

TEST_CASE("a stored key stays unless the call that replaces it succeeds") {
  const golden::PrimeCurve curve = tb::curve_with_cofactor();
  const sim::DriverCurve on{curve};
  tb::Accelerator accelerator;
  pk_device* device = accelerator.device();
  DriverPoint q{{}, 1};
  const auto public_key = [&](unsigned index) {
    DriverPoint point{{}, 1};
    REQUIRE(pk_public_key(device, on, pk_stored_key(index), point.x.data(), point.y.data()) ==
            PK_OK);
    return point.value();
  };
  const auto draws = [&](uint8_t value, bool works = true) {
    accelerator.random = [=](std::span<uint8_t> bytes) {
      std::ranges::fill(bytes, 0);
      bytes.back() = value;
      return works;
    };
  };
  const auto generate = [&](uint8_t* x) {
    return pk_generate_stored_key(device, on, 3, x, q.y.data());
  };
  const auto times = [&](int d) { return curve.multiply(d, curve.generator); };
  REQUIRE(pk_store_key(device, 3, DriverNumber{2}) == PK_OK);
  REQUIRE(pk_store_key(device, 4, DriverNumber{4}) == PK_OK);

  for (const bool works : {false, true}) {
    draws(0, works);
    CHECK(generate(q.x.data()) == PK_NO_RANDOM);
    CHECK(public_key(3) == times(2));
  }
  draws(5);
  CHECK(generate(nullptr) == PK_BAD_INPUT);
  CHECK(pk_store_key(device, 3, pk_stored_key(4)) == PK_WRITE_ONLY);
  CHECK(public_key(3) == times(2));

  // The last abort comes after the hardware has finished.
  for (const bool generates : {true, false}) {
    bool finished = false;
    for (int delay = 0; !finished; delay += 23) {
      CAPTURE(generates, delay);
      pk_defer(device);
      REQUIRE((generates ? generate(q.x.data()) : pk_store_key(device, 3, DriverNumber{6})) ==
              PK_PENDING);
      accelerator.port().idle(delay);
      finished = accelerator.port().interrupt();
      REQUIRE(pk_abort(device) == PK_OK);
      REQUIRE(public_key(3) == times(2));
    }
  }

  // The keys trade their slots about, and stay apart and unreadable.
  std::array<int, PK_KEYS> stored{};
  for (int round = 0; round < 60; ++round) {
    const unsigned index = round < PK_KEYS ? round : tb::random_int(0, PK_KEYS - 1);
    stored[index] = tb::random_int(1, 6);
    if (round % 5 == 0) REQUIRE(pk_erase_key(device, index) == PK_OK);
    draws(stored[index]);
    REQUIRE(pk_generate_stored_key(device, on, index, q.x.data(), q.y.data()) == PK_OK);
    CHECK_FALSE(accelerator.port().read(tb::slot_word(device->key_slot[index]), {}).okay);
  }
  for (unsigned index = 0; index < PK_KEYS; ++index)
    CHECK(public_key(index) == times(stored[index]));
}

TEST_CASE("stored keys work and cannot be read, and no secret result stays readable") {
  const auto& curve = golden::binary_curve("B-163");
  tb::Accelerator accelerator{163};
  pk_device* device = accelerator.device();
  const Int d = tb::random_secret(curve), k = tb::random_secret(curve);
  const tb::Bytes digest = tb::random_bytes(32);
  const pk_number message = pk_bytes(digest.data(), digest.size());
  DriverNumber r{0, 21}, s{0, 21};
  const auto sign = [&](unsigned index) {
    return pk_sign_with_nonce(device, &pk_b163, pk_stored_key(index), message, DriverNumber{k},
                              r.data(), s.data());
  };

  REQUIRE(pk_store_key(device, 11, DriverNumber{golden::power_of_two(400) - 1}) == PK_OK);
  CHECK(sign(11) == PK_OUT_OF_RANGE);
  REQUIRE(pk_store_key(device, 11, DriverNumber{5}) == PK_OK);
  REQUIRE(sign(11) == PK_OK);
  CHECK(s.value() == tb::ecdsa(curve, 5, digest, k)[1]);
  REQUIRE(pk_store_key(device, 0, DriverNumber{d}) == PK_OK);
  REQUIRE(sign(0) == PK_OK);
  CHECK(s.value() == tb::ecdsa(curve, d, digest, k)[1]);
  CHECK(readable_anywhere(accelerator.port(), s.value()));
  Int inverse;
  mpz_invert(inverse.get_mpz_t(), k.get_mpz_t(), curve.order.get_mpz_t());
  for (const Int& secret : std::vector<Int>{d, k, inverse, s.value() * k % curve.order}) {
    CHECK_FALSE(readable_anywhere(accelerator.port(), secret));
  }

  DriverPoint q{{}, 21};
  REQUIRE(pk_generate_stored_key(device, &pk_b163, 1, q.x.data(), q.y.data()) == PK_OK);
  REQUIRE(sign(1) == PK_OK);
  CHECK(accelerator.verify(curve, q.value(), digest, r.value(), s.value()).valid());
  REQUIRE(pk_ecdh(device, &pk_b163, pk_stored_key(0), q, r.data()) == PK_OK);
  CHECK(r.value() == curve.multiply(d, q.value()).x);
  CHECK_FALSE(readable_anywhere(accelerator.port(), r.value()));
  CHECK_FALSE(readable_anywhere(accelerator.port(), accelerator.generate_key(curve).value));

  const golden::RsaKey rsa = tb::small_rsa_key();
  unsigned index = 2;
  for (const Int& value : {rsa.p, rsa.q, rsa.dp, rsa.dq, rsa.q_inverse}) {
    REQUIRE(pk_store_key(device, index++, DriverNumber{value}) == PK_OK);
  }
  const DriverNumber n{rsa.n}, e{rsa.e};
  const pk_rsa_key key{n,
                       e,
                       pk_stored_key(2),
                       pk_stored_key(3),
                       pk_stored_key(4),
                       pk_stored_key(5),
                       pk_stored_key(6)};
  DriverNumber output{0, n.size()};
  REQUIRE(pk_rsa_private(device, &key, DriverNumber{12345}, output.data()) == PK_OK);
  CHECK(output.value() == golden::rsa_private(12345, rsa));
  CHECK_FALSE(readable_anywhere(accelerator.port(), output.value()));

  CHECK(pk_add(device, n, pk_stored_key(2), e, output.data()) == PK_WRITE_ONLY);
  CHECK(pk_rsa_public(device, n, pk_stored_key(2), e, output.data()) == PK_WRITE_ONLY);
  CHECK(pk_store_key(device, PK_KEYS, e) == PK_BAD_INPUT);
  CHECK(sign(PK_KEYS) == PK_BAD_INPUT);
  REQUIRE(pk_erase_key(device, 0) == PK_OK);
  CHECK(sign(0) == PK_BAD_INPUT);
  REQUIRE(pk_zeroize(device) == PK_OK);
  CHECK(sign(1) == PK_BAD_INPUT);
}

TEST_CASE("the driver names a missing engine, field, buffer or source of random bytes") {
  tb::Accelerator accelerator;
  pk_device* device = accelerator.device();
  const auto& binary = golden::binary_curve("B-233");
  CHECK(accelerator.validate(binary, binary.generator).code == PK_UNSUPPORTED);
  CHECK(tb::Accelerator{163}.validate(binary, binary.generator).code == PK_UNSUPPORTED);
  CHECK_THROWS_AS(sim::Accelerator(sim::Profile::paper, 163), sim::Error);

  DriverNumber d{1, 24}, x{0, 24}, y{0, 24};
  CHECK(pk_public_key(device, &pk_p192, d, nullptr, y.data()) == PK_BAD_INPUT);
  CHECK(pk_public_key(device, &pk_p192, pk_bytes(nullptr, 4), x.data(), y.data()) == PK_BAD_INPUT);

  // A source that fails, and one that is stuck at zero.
  for (const bool claims_success : {false, true}) {
    accelerator.random = [=](std::span<uint8_t> bytes) {
      std::fill(bytes.begin(), bytes.end(), 0);
      return claims_success;
    };
    CHECK(pk_sign(device, &pk_p192, DriverNumber{1}, d, x.data(), y.data()) ==
          (claims_success ? PK_BAD_NONCE : PK_NO_RANDOM));
    CHECK(pk_generate_key(device, &pk_p192, d.data(), x.data(), y.data()) == PK_NO_RANDOM);
  }
  CHECK(Power{}.works(device));
}

TEST_CASE("a result has all the leading zeros of a modulus that is longer than the engine takes") {
  tb::Accelerator accelerator{"accelerator_small"};
  pk_device* device = accelerator.device();
  const size_t length = GENERATE(129, 132, 600);
  accelerator.bus().write32(tb::slot_word(1, 32), ~0U);
  const Int m = tb::random_bits(1024) | 1, a = tb::random_below(m);
  const DriverNumber modulus{m, length};
  DriverNumber result{golden::power_of_two(8 * length) - 1};
  REQUIRE(pk_add(device, modulus, DriverNumber{a}, DriverNumber{a}, result.data()) == PK_OK);
  CHECK(result.value() == 2 * a % m);

  // In place, where a leading byte that is not zero must still be seen.
  REQUIRE(pk_rsa_public(device, modulus, DriverNumber{2}, result, result.data()) == PK_OK);
  CHECK(result.value() == 4 * a * a % m);
  result.data()[0] = 1;
  CHECK(pk_rsa_public(device, modulus, DriverNumber{2}, result, result.data()) == PK_OUT_OF_RANGE);
}

TEST_CASE("the driver has no small data, which LiteX's linker scripts do not place") {
  const auto sections = tb::run({"riscv64-unknown-elf-objdump", "-h", "build/rv32/libpkcore.a"});
  CHECK(tb::contains(sections.out, ".rodata"));
  CHECK_FALSE(tb::contains(sections.out, ".srodata"));
}

TEST_CASE("the manual's example links with the driver for bare-metal RV32") {
  const std::string example = tb::example("docs/driver.md", "c");
  const tb::TempDir dir;
  const auto compiled = tb::run({"riscv64-unknown-elf-gcc", "-march=rv32imc", "-mabi=ilp32", "-Os",
                                 "-ffreestanding", "-std=c99", "-pedantic", "-Wall", "-Wextra",
                                 tb::warnings_are_errors() ? "-Werror" : "-Wno-error", "-Idriver",
                                 "-nostdlib", "-r", "-o", dir / "firmware.o",
                                 dir.write("example.c", example), "build/rv32/libpkcore.a"});
  INFO(compiled.err);
  REQUIRE(compiled.exit_code == 0);

  // GCC may call these two in any program, freestanding or not.
  auto needed = undefined_symbols(dir / "firmware.o");
  needed.erase("memcpy");
  needed.erase("memset");
  CHECK(needed == std::set<std::string>{"board_irq_enable", "board_random"});
}
