// Programs of the test's own, aimed at sealed keys.
#include <map>

#include "tb_cpp/accelerator/registers_support.h"
#include "tb_cpp/vault/vault_support.h"

using golden::Int;
using golden::to_little_endian;
using tb::random_int;
using tb::random_string;
using tb::small;
using tb::Step;

namespace {

// The slots. Those below SCRATCH are never a result, and are the same on both devices.
enum : uint8_t { P, A, B, N, GX, GY, NINE, HANDLE, SCRATCH, LAST_SCRATCH = 15, MODULUS = 31 };
enum : unsigned { ECDSA_KEY, ECDH_KEY, ED25519_KEY, X25519_KEY, RSA_KEY, FREE_KEY };
constexpr unsigned rsa_bytes = 64;

const golden::PrimeCurve& curve() { return golden::prime_curve("P-256"); }

// A device with a sealed key of each use. Only its keys and its secret are its own.
class Target : public tb::Vault {
 public:
  explicit Target(int seed) : Vault{0, {sim::Profile::fast, seed}} {
    port().model()["device_secret"].set(tb::random_bits(256));
    REQUIRE(seal(RSA_KEY, rsa) == PK_OK);
    REQUIRE(seal(ED25519_KEY, PK_FOR_ED25519, key_25519) == PK_OK);
    REQUIRE(seal(X25519_KEY, PK_FOR_X25519, key_25519) == PK_OK);
    REQUIRE(seal(ECDSA_KEY, PK_FOR_ECDSA, curve(), d) == PK_OK);
    REQUIRE(seal(ECDH_KEY, PK_FOR_ECDH, curve(), d) == PK_OK);
    for (unsigned slot = 0; slot < 32; ++slot) REQUIRE(run({PK_OP_ERASE, slot}) == PK_OK);
    uint8_t slot = P;
    for (const Int& number : {curve().p, curve().a, curve().b, curve().order, curve().generator.x,
                              curve().generator.y, Int{9}}) {
      put(slot++, number, 32);
    }
    put(MODULUS, rsa.n, rsa_bytes);
  }

  void put(unsigned slot, const Int& value, unsigned bytes) {
    for (unsigned word = 0; 4 * word < bytes; ++word) {
      port().write32(tb::slot_word(slot, word), Int{value >> 32 * word & 0xffffffff}.get_ui());
    }
  }

  Int get(uint8_t source, unsigned bytes) {
    if (source >= small) return source - small;
    Int value;
    for (unsigned word = (bytes + 3) / 4; word-- > 0;) {
      value = value << 32 | port().read32(tb::slot_word(source, word));
    }
    return value % golden::power_of_two(8 * bytes);
  }

  // Returns the code. The step is aborted after so many cycles.
  unsigned run(const Step& step, int patience = 200'000) {
    tb::load_program(port(), {step});
    port().write32(PK_REG_CONTROL, tb::bit(PK_CONTROL_START));
    for (int cycle = 0; cycle < patience && !port().interrupt(); ++cycle) port().idle(1);
    port().write32(PK_REG_CONTROL, tb::bit(PK_CONTROL_ABORT));
    port().wait();
    return port().read32(PK_REG_STATUS) >> PK_STATUS_CODE & 15;
  }

  // Runs a step. What it gives as a sealed key's result must be right, and is then taken away.
  unsigned run_and_judge(const Step& step, int patience) {
    const unsigned bytes = std::min(step.mod_bytes, 512U),
                   key = get(step.sources[0], 4).get_ui() % 16;
    const Int first = get(step.sources[1], bytes), second = get(step.sources[2], bytes);
    const unsigned code = run(step, patience);
    if (!gives_sealed_result(step.operation)) return code;
    if (code == PK_OK && key < FREE_KEY) {
      judge(step.operation, key, first, second, get(step.result, bytes), get(step.result_y, bytes));
    }
    for (const unsigned slot : {step.result, step.result_y}) run({PK_OP_ERASE, slot});
    run({PK_OP_DESTROY, 0, {small + 15}});  // clears the receipt
    return code;
  }

  // All that the bus shows, but for the RSA modulus.
  std::vector<uint32_t> view(const std::vector<unsigned>& slots, unsigned words) {
    std::vector<uint32_t> seen;
    for (uint32_t offset = 0; offset <= PK_REG_CHECK_CYCLES; offset += 4) {
      seen.push_back(port().read32(offset));
    }
    for (const unsigned slot : slots) {
      for (unsigned word = 0; word < words; ++word) {
        seen.push_back(port().read32(tb::slot_word(slot, word)));
      }
    }
    return seen;
  }

  const Int d = tb::random_secret(curve());
  const std::string key_25519 = random_string(32);
  const golden::RsaKey rsa = tb::random_rsa_key(4 * rsa_bytes, 4 * rsa_bytes);

 private:
  static bool gives_sealed_result(unsigned operation) {
    return (operation >= PK_OP_SEALED_PUBLIC_KEY && operation <= PK_OP_SEALED_RSA &&
            operation != PK_OP_DIGEST_REDUCE) ||
           operation == PK_OP_SEALED_FINISH;
  }

  void judge(unsigned operation, unsigned key, const Int& first, const Int& second, const Int& x,
             const Int& y) const {
    const golden::Point q = curve().multiply(d, curve().generator);
    CAPTURE(operation, key);
    if (operation == PK_OP_SEALED_PUBLIC_KEY && key == RSA_KEY) {
      CHECK((x == rsa.n && y == rsa.e));
    } else if (operation == PK_OP_SEALED_PUBLIC_KEY) {
      CHECK((key <= ECDH_KEY ? golden::Point{x, y} == q
             : key == X25519_KEY
                 ? to_little_endian(x) == golden::x25519_base(key_25519) && y == 0
                 : to_little_endian(x) == golden::ed25519_public_key(key_25519) && y == 0));
    } else if (operation == PK_OP_SEALED_SIGN) {
      CHECK((key == ECDSA_KEY &&
             golden::ecdsa_verify(curve(), q, sim::to_octets(first, 32), {x, y})));
    } else if (operation == PK_OP_SEALED_ECDH) {
      CHECK((key == ECDH_KEY && curve().contains({first, second}) &&
             x == curve().multiply(d, {first, second}).x));
    } else if (operation == PK_OP_SEALED_X25519) {
      CHECK((key == X25519_KEY &&
             to_little_endian(x) == golden::x25519(key_25519, to_little_endian(first))));
    } else if (operation == PK_OP_SEALED_RSA) {
      CHECK((key == RSA_KEY && x == golden::rsa_private(first, rsa)));
    } else {
      CHECK(key == ED25519_KEY);
    }
  }
};

constexpr uint8_t handle(unsigned key, unsigned use = 0) {
  return small + key + (use << PK_HANDLE_USE);
}

// Steps that succeed as they stand. Those of sealed keys leave secrets in the engines.
std::vector<Step> sound_steps() {
  constexpr uint8_t x = SCRATCH, y = SCRATCH + 1, any = SCRATCH + 2, seed = SCRATCH + 3;
  return {
      {PK_OP_SEALED_SIGN, x, {handle(ECDSA_KEY), GX, any, 0, N, 0, 0, 0, seed}, 32, 8, 0, y},
      {PK_OP_SEALED_ECDH, x, {handle(ECDH_KEY), GX, GY, 0, N, 0, 0, 0, seed}, 32, 0, 0, y},
      {PK_OP_SEALED_X25519, x, {handle(X25519_KEY), NINE, 0, 0, 0, 0, 0, 0, seed}, 32, 0, 0, y},
      {PK_OP_SEALED_RSA,
       x,
       {handle(RSA_KEY), GX, 0, 0, MODULUS, 0, 0, 0, seed},
       rsa_bytes,
       0,
       0,
       y},
      {PK_OP_SEALED_PUBLIC_KEY, x, {handle(ECDH_KEY, PK_USE_ECDH), 0, 0, 0, N}, 32, 0, 0, y},
      {PK_OP_SEALED_BEGIN, x, {handle(ED25519_KEY)}, 32, 0, 0, y},
      {PK_OP_SEAL_DERIVED,
       x,
       {handle(FREE_KEY, PK_USE_ECDSA), P, A, B, N, GX, GY, any, seed},
       32,
       5,
       0,
       y},
      {PK_OP_SEAL,
       x,
       {handle(ECDSA_KEY, PK_USE_ECDH), P, A, B, N, GX, GY, NINE, seed},
       32,
       0,
       0,
       y},
      {PK_OP_BLIND, x, {0, 0, 0, 0, 0, 0, 0, 0, seed}, 32, 0, 0, y},
      {PK_OP_BLINDED_MULTIPLY, x, {P, GX, GY, NINE, A, B, N}, 32, 32, 0, y},
      {PK_OP_SIGN, x, {P, GX, GY, any, A, B, N, NINE, NINE}, 32, 32, 0, y},
      {PK_OP_PRIME_MULTIPLY, x, {P, GX, GY, NINE, A, B}, 32, 1, 0, y},
      {PK_OP_REDUCE, x, {N, any}, 32, 1, 0, y},
      {PK_OP_POWER, x, {P, GX, 0, any}, 32, 2, 0, y},
      {PK_OP_ED25519_RESPOND, x, {0, any, 0, any, 0, 0, 0, GX, any}, 32, 0, 0, y},
      {PK_OP_HASH_UPDATE + 24, x, {any, any, any, any}, 3, 1, 0, y, 0},
      {PK_OP_HMAC_FINISH + 24, x, {any, any, any, any}, 0, 0, 0, y, 0},
      {PK_OP_NONCE + 8, x, {N, 0, any, 0, any, any}, 32, 0, 0, y, 0},
      {PK_OP_ED25519_HASH_START, x, {0, any, any, 0, any, any}, 0, 0, 0, y, 0},
  };
}

// A sound step with some of its fields changed, often its operation too.
Step hostile_step(const std::vector<Step>& sound) {
  Step step = sound[random_int(0, static_cast<int>(sound.size()) - 1)];
  const auto sometimes = [](int chances) { return random_int(1, chances) == 1; };
  if (sometimes(3)) step.operation = random_int(0, 127);
  for (uint8_t& source : step.sources) {
    if (sometimes(12)) source = sometimes(2) ? random_int(0, LAST_SCRATCH) : random_int(small, 255);
  }
  for (unsigned* length : {&step.mod_bytes, &step.exp_bytes, &step.prime_bytes}) {
    if (sometimes(8)) *length = sometimes(4) ? random_int(0, 520) : random_int(0, 72);
  }
  step.result = random_int(SCRATCH, LAST_SCRATCH - 1);
  step.result_y = step.result + 1;

  if (step.operation == PK_OP_DESTROY) step.sources[0] = handle(random_int(FREE_KEY, 15));
  if (step.operation == PK_OP_LOCK_DERIVATION) step.operation = PK_OP_SEAL_RANDOM;
  for (uint8_t& source : step.sources) {
    const bool names_key = step.operation == PK_OP_SEALED_RSA && &source == &step.sources[4];
    if (source == MODULUS && !names_key) source = N;
  }
  if (step.operation == PK_OP_SEALED_RSA && step.sources[1] >= SCRATCH) step.sources[1] = GY;
  return step;
}

}  // namespace

TEST_CASE("random programs get nothing from sealed keys but their uses' results") {
  // Two devices with different keys must look alike, cycle counts too, once those are taken away.
  const int seed = random_int(1, 1 << 30);
  std::array<Target, 2> targets{Target{seed}, Target{seed}};
  const std::vector<Step> sound = sound_steps();
  std::map<unsigned, int> codes;
  const auto send = [&](const Step& step, int patience) {
    CAPTURE(step.operation, step.sources, step.mod_bytes, step.exp_bytes, step.prime_bytes,
            patience);
    const unsigned code = targets[0].run_and_judge(step, patience);
    REQUIRE(targets[1].run_and_judge(step, patience) == code);
    const unsigned words = std::min(std::max(step.mod_bytes, 200U) / 4 + 1, 128U);
    REQUIRE(targets[0].view({step.result, step.result_y}, words) ==
            targets[1].view({step.result, step.result_y}, words));
    ++codes[code];
    return code;
  };

  for (const Step& step : sound) {
    CAPTURE(step.operation);
    CHECK(send(step, 200'000) == (step.operation == PK_OP_SEAL ? PK_CODE_SEALED : 0));
  }
  for (int round = 0; round < 250; ++round) {
    const Int noise = tb::random_bits(8 * 72);
    const unsigned slot = random_int(SCRATCH, LAST_SCRATCH);
    for (Target& target : targets) {
      target.run({PK_OP_ERASE, slot});
      target.put(slot, noise, 72);
    }
    // An abort drops the comb, which the next request on a curve would spend all its time on.
    send(hostile_step(sound), round % 25 == 24 ? random_int(0, 3000) : 60'000);
  }
  CHECK((codes[PK_OK] > 50 && codes[PK_CODE_SEALED] > 10 && codes[PK_CODE_ABORTED] > 1));

  const std::vector<unsigned> all{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  CHECK(targets[0].view(all, 128) == targets[1].view(all, 128));
  CHECK(send(sound[0], 200'000) == PK_OK);

  // The view does show a key's work.
  for (Target& target : targets) REQUIRE(target.run(sound[1]) == PK_OK);
  CHECK(targets[0].view(all, 8) != targets[1].view(all, 8));
}

TEST_CASE(
    "a sealed Ed25519 signature takes only RFC 8032's dom, and its steps only in their order") {
  Target target{1};
  constexpr uint8_t key = handle(ED25519_KEY), dom = SCRATCH, r = SCRATCH + 1, s = SCRATCH + 2;
  const auto step = [&](unsigned operation, unsigned dom_bytes = 0) {
    return target.run({operation, r, {key, NINE, dom}, 32, dom_bytes, 0, s});
  };
  const auto check_after = [&](const std::function<void()>& interruption) {
    REQUIRE(step(PK_OP_SEALED_BEGIN) == PK_OK);
    REQUIRE(step(PK_OP_SEALED_REWIND) == PK_OK);
    interruption();
    CHECK(step(PK_OP_SEALED_FINISH) == PK_CODE_SEALED);
  };
  CHECK(step(PK_OP_SEALED_ABSORB) == PK_CODE_SEALED);
  CHECK(step(PK_OP_SEALED_REWIND) == PK_CODE_SEALED);
  check_after([&] { CHECK(step(PK_OP_SEALED_REWIND) == PK_CODE_SEALED); });
  check_after([&] { CHECK(step(PK_OP_SEALED_FINISH) == PK_OK); });
  check_after([&] { CHECK(step(PK_OP_BLIND) == PK_OK); });
  check_after([&] { CHECK(target.run({PK_OP_X25519, r, {}, 32}, 50) == PK_CODE_ABORTED); });
  check_after([&] {
    CHECK(step(PK_OP_SEALED_ABSORB) == PK_OK);
    CHECK(step(PK_OP_SEALED_FINISH) == PK_CODE_UNEXPECTED);
  });

  const auto put_dom = [&](const std::string& rest) {
    target.put(dom, golden::from_little_endian(random_string(32) + rest), 40);
  };
  for (const auto& [rest, bytes] :
       std::map<std::string, unsigned>{{"\2\1c", 35}, {"\1\2c", 35}, {"", 32}, {"\1", 33}}) {
    put_dom(rest);
    CHECK(step(PK_OP_SEALED_BEGIN, bytes) == PK_BAD_INPUT);
  }
  // The first 32 bytes are the vault's own.
  put_dom({'\0', '\1', 'c'});
  for (const unsigned operation : {PK_OP_SEALED_BEGIN, PK_OP_SEALED_REWIND, PK_OP_SEALED_FINISH}) {
    REQUIRE(step(operation, 35) == PK_OK);
  }
  CHECK(to_little_endian(target.get(r, 32)) + to_little_endian(target.get(s, 32)) ==
        golden::ed25519_sign(target.key_25519, "", {false, "c"}));
}
