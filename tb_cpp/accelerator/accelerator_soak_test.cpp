// Operations, refusals, aborts and resets in a random order, under random AXI stalls.
#include "golden/sha2.h"
#include "sim/base/curve.h"
#include "tb_cpp/accelerator/accelerator_support.h"

using golden::Int;
using golden::Point;
using tb::random_int;

namespace {

// Gives every model the same transfers and stalls, and requires the same answers in the same
// cycles. When armed, it aborts or resets them at a random moment.
class RoughBus : public sim::RegisterBus {
 public:
  explicit RoughBus(const std::vector<std::string>& models) {
    for (const auto& model : models) {
      buses_.push_back(std::make_unique<sim::SimulatedBus>(model, tb::seeded()));
    }
  }

  uint32_t read32(uint32_t offset) override {
    const auto stalls = prepare();
    return on_all([&](sim::SimulatedBus& bus) { return bus.read(offset, stalls).data; });
  }

  void write32(uint32_t offset, uint32_t value) override {
    const auto stalls = prepare();
    on_all([&](sim::SimulatedBus& bus) { return bus.write(offset, value, 0xf, stalls); });
  }

  void wait() override {
    if (!armed) return each([](sim::SimulatedBus& bus) { bus.wait(); });
    const int delay = random_int(0, 1 << random_int(4, 15));
    each([&](sim::SimulatedBus& bus) {
      for (int i = 0; i < delay && !bus.interrupt(); ++i) bus.idle(1);
    });
    strike();
  }

  uint32_t max_polls() const override { return 20; }

  bool armed = false, resets = false;

 private:
  template <class Action>
  uint32_t on_all(Action action) {
    sim::SimulatedBus& first = *buses_.front();
    const uint32_t answer = action(first);
    for (size_t i = 1; i < buses_.size(); ++i) {
      sim::SimulatedBus& bus = *buses_[i];
      if (action(bus) != answer || bus.cycles() != first.cycles() ||
          bus.interrupt() != first.interrupt()) {
        throw std::logic_error{"the models part in their cycles " + std::to_string(first.cycles()) +
                               " and " + std::to_string(bus.cycles())};
      }
    }
    return answer;
  }

  template <class Action>
  void each(Action action) {
    on_all([&](sim::SimulatedBus& bus) { return action(bus), 0U; });
  }

  sim::SimulatedBus::Stalls prepare() {
    if (armed && random_int(0, 200) == 0) strike();
    const int most = random_int(0, 1) * 6;
    return {random_int(0, most), random_int(0, most), random_int(0, most)};
  }

  void strike() {
    armed = false;
    if (resets) return each([](sim::SimulatedBus& bus) { bus.reset(); });
    each([](sim::SimulatedBus& bus) { bus.write32(PK_REG_CONTROL, 1U << PK_CONTROL_ABORT); });
  }

  std::vector<std::unique_ptr<sim::SimulatedBus>> buses_;
};

constexpr int kinds = 10;

// One operation, or one refusal, on a curve where it needs one. Whether the answer was right.
bool is_right(sim::Accelerator& accelerator, int kind, const golden::Curve& curve) {
  const Int d = tb::random_secret(curve), k = tb::random_secret(curve);
  const Point &g = curve.generator, q = curve.multiply(d, g);
  const tb::Bytes digest = tb::random_bytes(random_int(0, 40));
  switch (kind) {
    case 0: {
      const auto reply = accelerator.sign(curve, d, digest, k);
      return std::array{reply.r, reply.s} == tb::ecdsa(curve, d, digest, k);
    }
    case 1: {
      const auto [r, s] = tb::ecdsa(curve, d, digest, k);
      const int change = random_int(0, 1);
      return accelerator.verify(curve, q, digest, r, s + change).code ==
             (change == 0 ? PK_OK : PK_BAD_SIGNATURE);
    }
    case 2:
      return accelerator.ecdh(curve, k, q, true).value == curve.multiply(curve.cofactor * k, q).x;
    case 3:
      return accelerator.double_multiply(curve, k, g, d, q).point == curve.multiply(k + d * d, g);
    case 4:
      return accelerator.ecdh(curve, k, {q.x, q.y ^ 2}, false).code == PK_NOT_ON_CURVE;
    case 5:
      return accelerator.sign(curve, d, digest, curve.order).code == PK_BAD_NONCE;
    case 6: {
      const golden::RsaKey key = tb::small_rsa_key();
      const Int input = tb::random_below(key.n);
      return accelerator.rsa_private(input, key).value == golden::rsa_private(input, key);
    }
    case 7: {
      const Int m = tb::random_bits(random_int(2, 600)) + 2, a = tb::random_below(m);
      const auto reply = accelerator.rsa_public(a, 3, m);
      return m % 2 == 0 ? reply.code == PK_BAD_MODULUS : reply.value == a * a * a % m;
    }
    case 8: {
      const std::string key = tb::random_string(random_int(0, 600));
      const std::string message = tb::random_string(random_int(0, 1) * 4000 + random_int(0, 300));
      const pk_sha sha = tb::all_shas[random_int(0, 3)];
      std::string tag(pk_digest_bytes(sha), 0);
      accelerator.call(pk_hmac, sha, tb::in(key), tb::in(message), tb::out(tag));
      return tag == golden::hmac_sha2(tb::bits_of(sha), key, message);
    }
    default:
      return accelerator.multiply(golden::binary_curve("K-233"), k, g).code == PK_UNSUPPORTED;
  }
}

// Every kind of operation on every curve, `rounds` times. Half of them follow a disturbed one.
void soak(const std::vector<std::string>& models, const std::vector<std::string>& curves,
          int rounds) {
  sim::Accelerator accelerator{std::make_unique<RoughBus>(models)};
  auto& bus = static_cast<RoughBus&>(accelerator.bus());
  std::vector<std::pair<int, std::string>> work;
  for (int kind = 0; kind < kinds * rounds; ++kind) {
    for (const auto& curve : curves) {
      work.insert(work.begin() + random_int(0, work.size()), {kind % kinds, curve});
    }
  }

  int cut_short = 0;
  for (size_t i = 0; i < work.size(); ++i) {
    CAPTURE(i, work[i].first, work[i].second);
    if (i % 2 == 0) {
      const auto& [kind, curve] = work[random_int(0, work.size() - 1)];
      bus.armed = true;
      bus.resets = i % 4 == 0;
      try {
        const bool right = is_right(accelerator, kind, sim::curve_named(curve));
        REQUIRE(right);
      } catch (const std::runtime_error& error) {
        REQUIRE(tb::contains(error.what(), bus.resets ? "no_device" : "aborted"));
        ++cut_short;
      }
      const bool was_reset = bus.resets && !bus.armed;
      bus.armed = false;
      if (was_reset)
        REQUIRE(pk_init(accelerator.device(), &accelerator.device()->platform) == PK_OK);
    }
    REQUIRE(is_right(accelerator, work[i].first, sim::curve_named(work[i].second)));
  }
  CHECK(cut_short > 0);
}

}  // namespace

TEST_CASE("the accelerator gives no wrong answer and never hangs in a soak") {
  soak({sim::joined_accelerator(sim::Profile::fast, 163)}, {"K-163", "B-163", "brainpoolP160r1"},
       6);
}

TEST_CASE("the joined models agree with the whole accelerator, cycle for cycle") {
  soak({"accelerator_whole", sim::joined_accelerator(sim::Profile::lean, 163)}, {"K-163", "B-163"},
       1);
}

TEST_CASE("the joined models agree with the default accelerator, cycle for cycle") {
  soak({"accelerator_default", sim::joined_accelerator(sim::Profile::fast, 163)},
       {"K-163", "brainpoolP160r1"}, 1);
}
