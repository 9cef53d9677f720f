// Usage: faults JOBS SEED [FLIPS]
// Flips one bit in one cycle of a sealed key's signature, and sees what the driver's caller gets.
// docs/campaigns.md has the method. Without FLIPS it makes 2,000 of each kind, and rewrites that
// page.
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <iostream>
#include <map>

#include "golden/ecdsa.h"
#include "golden/ed25519.h"
#include "sim/base/curve.h"
#include "sim/base/octets.h"
#include "sim/protocols/rfc6979.h"
#include "tb_cpp/campaigns/device.h"

namespace {

using namespace campaign;
using golden::Int;
using sim::driver_bytes;
using sim::DriverNumber;

constexpr int all_flips = 2000, flips_a_key = 200;

enum Outcome { right, refused, timed_out, wrong, outcomes };
using Counts = std::array<int, outcomes>;

// Signs with sealed key 0, and says whether the signature is the right one.
using Signer = std::function<pk_status(bool& is_right)>;

struct Kind {
  std::string name, model;
  std::function<Signer(Device&)> seal;  // a fresh key, and a fresh message
};

Signer seal_ecdsa(Device& device, const std::string& name, bool deterministic) {
  const golden::Curve& curve = sim::curve_named(name);
  const Int d = device.random.below(curve.order);
  const std::string digest = device.random.bytes(32);
  require(pk_seal_key(device.driver, 0, PK_FOR_ECDSA, sim::DriverCurve{curve}, DriverNumber{d}));
  const Int k = sim::Rfc6979{curve.order, d, sim::Hash{"sha256"}, digest}.next();
  const golden::Signature expected = golden::ecdsa_sign(curve, d, k, digest).value();
  const golden::Point q = curve.multiply(d, curve.generator);
  return [=, &curve, driver = device.driver](bool& is_right) {
    const sim::DriverCurve on{curve};
    DriverNumber r{0, on.order_bytes()}, s{0, on.order_bytes()};
    const pk_status status =
        deterministic
            ? pk_sign_deterministic(driver, on, pk_sealed_key(0), PK_SHA256, driver_bytes(digest),
                                    {}, r.data(), s.data())
            : pk_sign(driver, on, pk_sealed_key(0), driver_bytes(digest), r.data(), s.data());
    const golden::Signature made{r.value(), s.value()};
    is_right = deterministic ? made == expected : golden::ecdsa_verify(curve, q, digest, made);
    return status;
  };
}

Signer seal_ed25519(Device& device) {
  const std::string seed = device.random.bytes(32), message = device.random.bytes(100);
  require(pk_seal_key(device.driver, 0, PK_FOR_ED25519, nullptr, driver_bytes(seed)));
  return [=, expected = golden::ed25519_sign(seed, message),
          driver = device.driver](bool& is_right) {
    std::string signature(PK_ED25519_SIGNATURE_BYTES, '\0');
    const pk_status status = pk_ed25519_sign(driver, nullptr, pk_sealed_key(0),
                                             driver_bytes(message), sim::writable_data(signature));
    is_right = signature == expected;
    return status;
  };
}

Signer seal_rsa(Device& device) {
  const golden::RsaKey key = device.random.rsa_key(1024);
  const Int input = device.random.below(key.n);
  const RsaNumbers numbers{key};
  require(pk_seal_rsa_key(device.driver, 0, &numbers.view));
  return [=, expected = golden::rsa_private(input, key), driver = device.driver](bool& is_right) {
    const DriverNumber n{key.n};
    DriverNumber output{0, n.size()};
    const pk_rsa_key sealed = pk_sealed_rsa_key(0, n);
    const pk_status status = pk_rsa_private(driver, &sealed, DriverNumber{input}, output.data());
    is_right = output.value() == expected;
    return status;
  };
}

// One process makes a signature without a fault. At each chosen cycle it forks, and the child goes
// on with a bit flipped.
class Campaign {
 public:
  Campaign(unsigned jobs, bool names_wrong_flips)
      : jobs_{jobs}, names_wrong_flips_{names_wrong_flips} {}

  void add(const Kind& kind, const std::string& model, int seed, int flips) {
    Device device{model, seed};
    const Signer sign = kind.seal(device);
    sign_rightly(sign);
    const uint64_t start = device.bus.cycles();
    device.bus.watcher = [&] { device.state.note_reads(device.bus.cycles() - start); };
    sign_rightly(sign);
    cycles = device.bus.cycles() - start;
    flip_flops = device.state.flip_flops();

    std::multimap<uint64_t, Bit> plan;
    auto& generator = device.random.generator;
    for (int i = 0; i < flips; ++i) {
      const uint64_t cycle = 1 + generator() % cycles;
      plan.emplace(device.bus.cycles() + cycle,
                   i % 2 == 0 ? device.state.random_flip_flop(generator)
                              : device.state.random_bit_in_use(cycle, generator));
    }

    bool is_child = false;
    device.driver->platform.max_polls = 1;  // which waits for 100,000 cycles
    device.bus.watcher = [&] {
      while (!is_child && !plan.empty() && plan.begin()->first == device.bus.cycles()) {
        const Bit bit = plan.extract(plan.begin()).mapped();
        is_child = split(
            fmt::format("{} in cycle {} with seed {}", bit.name(), device.bus.cycles(), seed));
        if (is_child) bit.flip();
        if (is_child) device.bus.model().settle();
      }
    };
    bool is_right = false;
    const pk_status status = sign(is_right);
    if (is_child)
      _exit(status == PK_TIMEOUT ? timed_out
            : status != PK_OK    ? refused
            : is_right           ? right
                                 : wrong);
    while (!children_.empty()) collect();
    if (status != PK_OK || !is_right || !plan.empty())
      throw std::runtime_error{"the run without a fault differs"};
  }

  Counts counts{};
  uint64_t cycles = 0;
  int flip_flops = 0;

 private:
  static void sign_rightly(const Signer& sign) {
    bool is_right = false;
    require(sign(is_right));
    if (!is_right) throw std::runtime_error{"a signature is wrong without any fault"};
  }

  // Returns whether this is the child.
  bool split(const std::string& flip) {
    if (children_.size() >= jobs_) collect();
    const pid_t child = fork();
    if (child < 0) throw std::runtime_error{"cannot fork"};
    if (child > 0) children_[child] = flip;
    return child == 0;
  }

  void collect() {
    int status = 0;
    const std::string flip = children_.extract(wait(&status)).mapped();
    if (!WIFEXITED(status) || WEXITSTATUS(status) >= outcomes)
      throw std::runtime_error{"a crash after " + flip};
    ++counts.at(WEXITSTATUS(status));
    if (WEXITSTATUS(status) == wrong && names_wrong_flips_)
      std::cerr << "A wrong signature after " << flip << '\n';
  }

  unsigned jobs_;
  bool names_wrong_flips_;
  std::map<pid_t, std::string> children_;
};

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 3 && argc != 4) throw std::runtime_error{"usage: faults JOBS SEED [FLIPS]"};
  const int jobs = std::stoi(argv[1]), seed = std::stoi(argv[2]),
            flips = argc == 4 ? std::stoi(argv[3]) : all_flips;
  if (jobs < 1 || seed < 1 || flips < 1)
    throw std::runtime_error{"JOBS, SEED and FLIPS start at 1"};
  const std::vector<Kind> kinds{{"ECDSA P-256, deterministic", "probed_vault",
                                 [](Device& it) { return seal_ecdsa(it, "P-256", true); }},
                                {"ECDSA P-256, `pk_sign`", "probed_vault",
                                 [](Device& it) { return seal_ecdsa(it, "P-256", false); }},
                                {"Ed25519", "probed_vault", seal_ed25519},
                                {"RSA-1024", "probed_vault", seal_rsa},
                                {"ECDSA K-163, deterministic", "probed_ladder",
                                 [](Device& it) { return seal_ecdsa(it, "K-163", true); }}};

  std::string table =
      "| Signature | Checks | Cycles | Flip-flops | Right | Refused | Timed out | Wrong |\n"
      "|---|---|--:|--:|--:|--:|--:|--:|\n";
  std::cout << "Seed " << seed << '\n' << table << std::flush;
  bool holds = true;
  int wrong_without_checks = 0;  // a short campaign needs only one, of any kind
  for (const Kind& kind : kinds) {
    for (const bool checks : {true, false}) {
      if (!checks && kind.model != "probed_vault") continue;
      Campaign campaign(jobs, checks);
      for (int done = 0; done < flips; done += flips_a_key) {
        campaign.add(kind, checks ? kind.model : "probed_unchecked", seed + done,
                     std::min(flips_a_key, flips - done));
      }
      const Counts& counts = campaign.counts;
      const std::string row =
          fmt::format("| {} | {} | {} | {} | {} |\n", kind.name, checks ? "On" : "Off",
                      campaign.cycles, campaign.flip_flops, fmt::join(counts, " | "));
      std::cout << row << std::flush;
      table += row;
      holds &= checks ? counts[wrong] == 0 : counts[wrong] > 0 || flips < all_flips;
      if (!checks) wrong_without_checks += counts[wrong];
    }
  }
  if (!holds || wrong_without_checks == 0) {
    std::cerr << "With the checks no signature may be wrong, and without them some must be.\n";
    return 1;
  }
  if (argc == 3) publish("faults", table);
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
