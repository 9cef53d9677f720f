// Looks through the whole state of the Verilated models for what a zeroize has left.
#include <algorithm>
#include <functional>

#include "Vaccelerator_whole__Syms.h"
#include "Vladder_fast_163__Syms.h"
#include "Vladder_paper_163__Syms.h"
#include "Vmontgomery_fast__Syms.h"
#include "Vsha2_fast__Syms.h"
#include "Vvault_core__Syms.h"
#include "golden/ed25519.h"
#include "golden/sha2.h"
#include "tb_cpp/accelerator/accelerator_support.h"
#include "tb_cpp/support/spy.h"

using golden::Int;
using tb::differences;
using tb::Spy;

namespace {

int words_found(const std::string& state, const Int& secret) {
  int found = 0;
  for (Int rest = secret; rest >> 32 != 0; rest >>= 32) {
    const uint32_t word = Int{rest & 0xffffffffU}.get_ui();
    found += tb::contains(state, {reinterpret_cast<const char*>(&word), sizeof word}) ? 1 : 0;
  }
  return found;
}

struct States {
  std::string clean, used;
  std::vector<std::string> zeroized;
};

// Uses fresh secrets in every engine that may see one, and zeroizes: once when all is done, and
// then in the middle of operations. No word of a secret may be left.
States use_and_zeroize(const std::string& model, const sim::Setup& setup,
                       const std::function<std::string()>& state) {
  const auto& curve = golden::binary_curve("B-163");
  const golden::PrimeCurve prime{golden::power_of_two(61) - 1, 1, 1};
  const auto& p256 = golden::prime_curve("P-256");
  const Int d = tb::random_secret(curve), k = tb::random_secret(curve);
  const Int shared = curve.multiply(d, curve.generator).x;
  const golden::RsaKey rsa = tb::small_rsa_key();
  const std::string seed = tb::random_string(32), expanded = golden::sha2(512, seed),
                    message(70, 'm');
  const std::string nonce = golden::sha2(512, expanded.substr(32) + message);
  const std::string agreed = golden::x25519(seed, message.substr(0, 32));
  const std::string derived = golden::hmac_sha2(256, seed, message);
  tb::Accelerator accelerator{model, setup};
  pk_device* device = accelerator.device();
  States states;
  states.clean = state();

  const auto zeroize = [&] {
    accelerator.zeroize();
    states.zeroized.push_back(state());
    for (const Int& secret : {d, k, shared, rsa.p, rsa.q, rsa.dp, rsa.dq}) {
      CHECK(words_found(states.zeroized.back(), secret) == 0);
    }
    for (const std::string& secret : {seed, expanded, nonce, agreed, derived}) {
      CHECK(words_found(states.zeroized.back(), golden::from_little_endian(secret)) == 0);
      CHECK(words_found(states.zeroized.back(), sim::from_octets(secret)) == 0);
    }
  };

  REQUIRE(pk_store_key(device, 3, sim::DriverNumber{d, 21}) == PK_OK);
  REQUIRE(accelerator.rsa_private(2, rsa).code == PK_OK);
  REQUIRE(accelerator.multiply(prime, tb::random_bits(61), {0, 1}).code == PK_OK);
  REQUIRE(accelerator.sign(p256, d, tb::Bytes(32, 7), k).code == PK_OK);
  std::string result(64, 0);
  const auto sign_ed25519 = [&] {
    return pk_ed25519_sign(device, nullptr, tb::in(seed), tb::in(message), tb::out(result));
  };
  const auto exchange = [&] {
    return pk_x25519(device, tb::in(seed), tb::in(message.substr(0, 32)), tb::out(result));
  };
  const auto sign_p256 = [&] {
    return pk_sign_deterministic(device, &pk_p256, sim::DriverNumber{d}, PK_SHA256, tb::in(message),
                                 {}, tb::out(result), tb::out(result) + 32);
  };
  REQUIRE(pk_hmac_to_key(device, PK_SHA256, tb::in(seed), tb::in(message), 4) == PK_OK);
  REQUIRE(sign_p256() == PK_OK);
  REQUIRE(exchange() == PK_OK);
  REQUIRE(sign_ed25519() == PK_OK);
  REQUIRE(accelerator.sign(curve, d, tb::Bytes(20, 7), k).code == PK_OK);
  REQUIRE(accelerator.ecdh(curve, d, curve.generator, false).value == shared);
  if (device->sealed_keys > 0) {
    const Int secret = accelerator.port().model()["device_secret"].get();
    REQUIRE(pk_seal_key(device, 0, PK_FOR_ED25519, nullptr, tb::in(seed)) == PK_OK);
    REQUIRE(pk_ed25519_sign(device, nullptr, pk_sealed_key(0), tb::in(message), tb::out(result)) ==
            PK_OK);
    REQUIRE(pk_seal_key(device, 1, PK_FOR_ECDH, &pk_b163, sim::DriverNumber{d}) == PK_OK);
    REQUIRE(pk_ecdh(device, &pk_b163, pk_sealed_key(1), sim::DriverPoint{curve.generator},
                    tb::out(result)) == PK_OK);
    // The port's own pins show the secret, and a derivation leaves no other copy.
    const int on_pins = words_found(states.clean, secret);
    REQUIRE(pk_derive_sealed_key(device, 2, PK_FOR_X25519, nullptr, {}) == PK_OK);
    accelerator.port().model()["device_secret"].set(0);
    accelerator.port().idle(1);
    CHECK((on_pins > 0 && words_found(state(), secret) == 0));
  }
  states.used = state();
  CHECK(words_found(states.used, d) + words_found(states.used, shared) > 0);
  zeroize();

  sim::DriverNumber r{0, 21}, s{0, 21};
  for (const int delay : {8, 300, 450, 1500, 3500, 6000}) {
    pk_defer(device);
    REQUIRE(pk_sign_with_nonce(device, &pk_b163, sim::DriverNumber{d}, sim::DriverNumber{7},
                               sim::DriverNumber{k}, r.data(), s.data()) == PK_PENDING);
    accelerator.port().idle(delay);
    zeroize();
  }
  for (const auto& call :
       std::vector<std::function<pk_status()>>{sign_ed25519, exchange, sign_p256}) {
    for (const int delay : {130, 1100, 4000}) {
      pk_defer(device);
      REQUIRE(call() == PK_PENDING);
      accelerator.port().idle(delay);
      zeroize();
    }
  }
  return states;
}

// Secrets also lie about in Montgomery form, shifted, and as partial results. So two models that
// power up alike get different secrets, and a zeroize must make them alike again.
void check_zeroize(const std::string& model, const std::function<std::string()>& state) {
  const sim::Setup setup = tb::seeded();
  const States first = use_and_zeroize(model, setup, state);
  const States second = use_and_zeroize(model, setup, state);

  // The C++ objects' pointers.
  const std::vector<size_t> no_state = differences(first.clean, second.clean);
  CHECK(no_state.size() < first.clean.size() / 10);
  const auto state_differences = [&](const std::string& one, const std::string& other) {
    std::vector<size_t> offsets = differences(one, other);
    std::erase_if(offsets, [&](size_t at) { return std::ranges::binary_search(no_state, at); });
    offsets.resize(std::min<size_t>(offsets.size(), 20));
    return offsets;
  };

  CHECK_FALSE(state_differences(first.used, second.used).empty());
  for (size_t i = 0; i < first.zeroized.size(); ++i) {
    const auto offsets = state_differences(first.zeroized[i], second.zeroized[i]);
    CAPTURE(i, offsets);
    CHECK(offsets.empty());
  }
}

}  // namespace

TEST_CASE("a zeroize leaves no secret in the whole lean accelerator") {
  const Spy<Vaccelerator_whole__Syms> whole{"accelerator_whole"};
  check_zeroize("accelerator_whole", [&] { return whole.state(); });
}

TEST_CASE("a zeroize leaves no secret in the fast engines and the vault") {
  const Spy<Vvault_core__Syms> vault{"vault_core"};
  const Spy<Vladder_fast_163__Syms> ladder{"ladder_fast_163"};
  const Spy<Vmontgomery_fast__Syms> montgomery{"montgomery_fast"};
  const Spy<Vsha2_fast__Syms> sha2{"sha2_fast"};
  check_zeroize(sim::joined_vault(sim::Profile::fast, 163),
                [&] { return vault.state() + ladder.state() + montgomery.state() + sha2.state(); });
}

TEST_CASE("a zeroize leaves no secret in the paper ladder") {
  const Spy<Vladder_paper_163__Syms> ladder{"ladder_paper_163", "ladder_fast_163"};
  check_zeroize(sim::joined_accelerator(sim::Profile::fast, 163), [&] { return ladder.state(); });
}
