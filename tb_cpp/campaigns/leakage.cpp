// Usage: leakage JOBS SEED [TRACES]
// Welch's t-test between calls with a fixed secret and calls with a random one, on the bits that
// toggle in each cycle. docs/campaigns.md has the method, and the windows that may leak. Without
// TRACES it takes 2,000 of each curve operation, and rewrites that page and the plot's data.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <cmath>
#include <future>
#include <iostream>
#include <map>
#include <semaphore>
#include <sstream>

#include "golden/curve25519.h"
#include "sim/base/curve.h"
#include "sim/base/files.h"
#include "sim/base/output_file.h"
#include "tb_cpp/campaigns/device.h"
#include "tb_cpp/campaigns/windows.h"

namespace {

using namespace campaign;
using sim::driver_bytes;
using sim::DriverNumber;

constexpr int all_traces = 2000, shards = 2, plot_points = 300;
constexpr double threshold = 4.5, largest_t = 1000;

// A call with a secret from the generator. What comes before it returns is not traced.
using Call = std::function<pk_status()>;
using Caller = std::function<Call(pk_device*, Random& secrets)>;

struct Experiment {
  std::string name, model;
  int share;  // it takes the traces divided by this
  Caller caller;
};

// Every call has the same public inputs, and its outputs go nowhere.
std::vector<Experiment> experiments(int seed) {
  static thread_local std::array<uint8_t, PK_MAX_BYTES> first, second;
  Random inputs(seed);
  const std::string message = inputs.bytes(32), u = golden::x25519_base(inputs.bytes(32));
  const golden::RsaKey rsa = inputs.rsa_key(1024);

  const auto ecdh = [&](const golden::Curve& curve) -> Caller {
    const golden::Point peer = curve.multiply(inputs.below(curve.order), curve.generator);
    return [peer, &curve](pk_device* device, Random& secrets) -> Call {
      const sim::DriverCurve on{curve};
      return [=, &curve, d = DriverNumber{secrets.below(curve.order), on.order_bytes()}] {
        return pk_ecdh(device, sim::DriverCurve{curve}, d, sim::DriverPoint{peer}, first.data());
      };
    };
  };
  return {{"ECDSA P-256", "probed_vault", 1,
           [=](pk_device* device, Random& secrets) -> Call {
             return [=, d = DriverNumber{secrets.below(sim::curve_named("P-256").order), 32}] {
               return pk_sign_deterministic(device, &pk_p256, d, PK_SHA256, driver_bytes(message),
                                            {}, first.data(), second.data());
             };
           }},
          {"ECDH P-256", "probed_vault", 1, ecdh(sim::curve_named("P-256"))},
          {"Ed25519", "probed_vault", 1,
           [=](pk_device* device, Random& secrets) -> Call {
             const std::string key = secrets.bytes(32);
             require(pk_prepare_ed25519_key(device, driver_bytes(key)));
             return [=] {
               return pk_ed25519_sign(device, nullptr, driver_bytes(key), driver_bytes(message),
                                      first.data());
             };
           }},
          {"X25519", "probed_vault", 1,
           [=](pk_device* device, Random& secrets) -> Call {
             return [=, key = secrets.bytes(32)] {
               return pk_x25519_exchange(device, driver_bytes(key), driver_bytes(u), first.data());
             };
           }},
          {"ECDH K-163", "probed_ladder", 1, ecdh(sim::curve_named("K-163"))},
          // Another key would have other primes, which every product shows. So the input is what
          // varies.
          {"RSA-1024", "probed_vault", 5, [=](pk_device* device, Random& secrets) -> Call {
             return [=, input = DriverNumber{secrets.below(rsa.n), 128}] {
               const RsaNumbers numbers{rsa};
               return pk_rsa_private(device, &numbers.view, input, first.data());
             };
           }}};
}

// The sums of one group's traces.
struct Group {
  double count = 0;
  std::vector<double> sums{}, squares{};

  void add(const Group& other) {
    if (sums.empty()) sums = squares = std::vector<double>(other.sums.size());
    if (other.sums.size() != sums.size())
      throw std::runtime_error{"two calls differ in their cycles"};
    count += other.count;
    for (size_t i = 0; i < sums.size(); ++i) {
      sums[i] += other.sums[i];
      squares[i] += other.squares[i];
    }
  }
  double mean(size_t i) const { return sums[i] / count; }
  double variance_of_mean(size_t i) const {
    return (squares[i] - sums[i] * mean(i)) / (count - 1) / count;
  }
};

struct Traces {
  std::array<Group, 2> groups{};  // fixed, and random
  std::vector<std::string> windows{};

  double t(size_t cycle) const {
    const double difference = std::abs(groups[0].mean(cycle) - groups[1].mean(cycle));
    const double error =
        std::sqrt(groups[0].variance_of_mean(cycle) + groups[1].variance_of_mean(cycle));
    return difference == 0 ? 0 : std::min(difference / error, largest_t);
  }
};

Traces take_shard(const Experiment& experiment, bool blinded, int count, int fixed_seed, int seed) {
  Device device{experiment.model, seed};
  require(pk_set_blinding(device.driver, blinded ? 1 : 0));
  Random varying(seed);
  std::vector<int> order(count);
  for (int i = 0; i < count; ++i) order[i] = i % 2;
  std::ranges::shuffle(order, varying.generator);

  // The first call prepares, and the second names the windows.
  Traces traces;
  require(experiment.caller(device.driver, varying)());
  const Call named = experiment.caller(device.driver, varying);
  Windows windows{device.state};
  device.bus.watcher = [&] { windows.sample(); };
  require(named());
  traces.windows = windows.names();

  for (const int group : order) {
    Group trace;
    device.bus.watcher = [&] {
      const double toggles = device.state.toggles();
      if (trace.count == 0) return;
      trace.sums.push_back(toggles);
      trace.squares.push_back(toggles * toggles);
    };
    Random fixed(fixed_seed);
    const Call call = experiment.caller(device.driver, group == 0 ? fixed : varying);
    device.bus.idle(1);
    trace.count = 1;
    require(call());
    if (trace.sums.size() != traces.windows.size())
      throw std::runtime_error{"two calls differ in their cycles"};
    traces.groups.at(group).add(trace);
  }
  return traces;
}

class Tester {
 public:
  Tester(int jobs, int seed, int traces) : jobs_{jobs}, seed_{seed}, traces_{traces} {}

  int traces_of(const Experiment& experiment) const {
    return std::max(traces_ / experiment.share, 4 * shards);
  }

  // Each call takes other traces, with the same fixed secret.
  std::vector<std::future<Traces>> start(const Experiment& experiment, bool blinded) {
    std::vector<std::future<Traces>> parts;
    parts.reserve(shards);
    for (int shard = 0; shard < shards; ++shard) {
      parts.push_back(
          std::async(std::launch::async, [=, this, &experiment, seed = seed_ + ++started_] {
            jobs_.acquire();
            const std::shared_ptr<void> release{nullptr, [this](void*) { jobs_.release(); }};
            return take_shard(experiment, blinded, traces_of(experiment) / shards, -seed_, seed);
          }));
    }
    return parts;
  }

  static Traces join(std::vector<std::future<Traces>> parts) {
    Traces all;
    for (auto& future : parts) {
      const Traces part = future.get();
      all.windows = part.windows;
      for (const int group : {0, 1}) all.groups.at(group).add(part.groups.at(group));
    }
    return all;
  }

 private:
  std::counting_semaphore<> jobs_;
  int seed_, traces_, started_ = 0;
};

// The page has a row for each window that may leak: its name in backquotes, and then its
// operations.
bool may_leak(const std::string& manual, const std::string& window, const std::string& operation) {
  std::istringstream lines{manual};
  const std::string start = "| `" + window + "` |";
  for (std::string line; std::getline(lines, line);) {
    if (!line.starts_with(start) || window == "loop") continue;
    const std::string operations =
        line.substr(start.size(), line.find('|', start.size()) - start.size());
    if (operations == " All " || operations.find(operation) != std::string::npos) return true;
  }
  return false;
}

struct Summary {
  size_t loop_cycles = 0, loop_leaks = 0;
  double loop_t = 0;
  std::map<std::string, int> leaks{};  // the cycles of each other window

  explicit Summary(const Traces& traces) {
    for (size_t cycle = 0; cycle < traces.windows.size(); ++cycle) {
      const double t = traces.t(cycle);
      if (traces.windows[cycle] == "loop") {
        ++loop_cycles;
        loop_leaks += t > threshold ? 1 : 0;
        loop_t = std::max(loop_t, t);
      } else if (t > threshold) {
        ++leaks[traces.windows[cycle]];
      }
    }
  }
};

// The largest t of each stretch of cycles, and whether that is in the loop.
std::string plot_block(const std::string& title, const Traces& traces) {
  const size_t cycles = traces.windows.size(), stride = cycles / plot_points + 1;
  std::string block = fmt::format("cycle \"{}\" loop\n", title);
  for (size_t first = 0; first < cycles; first += stride) {
    size_t top = first;
    for (size_t at = first; at < std::min(first + stride, cycles); ++at) {
      if (traces.t(at) > traces.t(top)) top = at;
    }
    block += fmt::format("{} {:.1f} {:d}\n", top, traces.t(top), traces.windows[top] == "loop");
  }
  return block + "\n\n";
}

// Among so many cycles some pass the threshold by chance. So one outside the page's windows counts
// if it passes again on other traces. Returns how many do.
int unnamed_leaks(Tester& tester, const Experiment& experiment, const Traces& traces) {
  const std::string manual = sim::read_file(page);
  std::optional<Traces> again;
  int count = 0;
  for (size_t cycle = 0; cycle < traces.windows.size(); ++cycle) {
    if (traces.t(cycle) <= threshold || may_leak(manual, traces.windows[cycle], experiment.name))
      continue;
    if (!again) again = Tester::join(tester.start(experiment, true));
    if (again->t(cycle) <= threshold) continue;
    ++count;
    std::cerr << fmt::format(
        "Blinded {} leaks in cycle {}, in `{}`: t is {:.1f}, and then {:.1f}\n", experiment.name,
        cycle, traces.windows[cycle], traces.t(cycle), again->t(cycle));
  }
  return count;
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 3 && argc != 4) throw std::runtime_error{"usage: leakage JOBS SEED [TRACES]"};
  const int jobs = std::stoi(argv[1]), seed = std::stoi(argv[2]),
            count = argc == 4 ? std::stoi(argv[3]) : all_traces;
  if (jobs < 1 || seed < 1 || count < 1)
    throw std::runtime_error{"JOBS, SEED and TRACES start at 1"};
  const std::vector<Experiment> all = experiments(seed);
  Tester tester{jobs, seed, count};

  std::string plot, table =
                        "| Operation | Traces | Plain: loop cycles that leak | Largest t | "
                        "Blinded: loop cycles that leak | Largest t | "
                        "Other cycles that leak |\n|---|--:|--:|--:|--:|--:|---|\n";
  std::cout << "Seed " << seed << '\n' << table << std::flush;
  bool holds = true;
  for (const Experiment& experiment : all) {
    auto plain_parts = tester.start(experiment, false),
         blinded_parts = tester.start(experiment, true);
    const Traces plain = Tester::join(std::move(plain_parts)),
                 blinded = Tester::join(std::move(blinded_parts));
    const Summary before{plain}, after{blinded};
    const int unnamed = unnamed_leaks(tester, experiment, blinded);
    // Chance would give a few cycles at most.
    const bool is_seen = before.loop_leaks > before.loop_cycles / 100;
    if (!is_seen) std::cerr << "Plain " << experiment.name << " is not seen to leak.\n";
    holds &= is_seen && unnamed == 0 && after.loop_cycles > before.loop_cycles;

    std::vector<std::string> others;
    others.reserve(after.leaks.size());
    for (const auto& [window, cycles] : after.leaks)
      others.push_back(fmt::format("{} {}", window, cycles));
    const std::string row = fmt::format(
        "| {} | {} | {} of {} | {:.0f} | {} of {} | {:.1f} | {} |\n", experiment.name,
        tester.traces_of(experiment), before.loop_leaks, before.loop_cycles, before.loop_t,
        after.loop_leaks, after.loop_cycles, after.loop_t, fmt::join(others, ", "));
    std::cout << row << std::flush;
    table += row;
    plot += plot_block(experiment.name + ", plain", plain) +
            plot_block(experiment.name + ", blinded", blinded);
  }
  sim::OutputFile data{"build/leakage.dat"};
  data.write(plot);
  data.commit();
  if (holds && argc == 3) publish("leakage", table);
  return holds ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
