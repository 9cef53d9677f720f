#include "synth/bench/benchmark.h"

#include <algorithm>
#include <stdexcept>
#include <tuple>

namespace bench {
namespace {

struct Name {
  std::string engine;
  std::string profile;
  int bits = 0;
};

Name parse(const std::string& config) {
  const auto first = config.find('-');
  const auto last = config.rfind('-');
  if (first == last || last != config.find_last_not_of("0123456789") || config.ends_with('-')) {
    throw std::runtime_error("the configuration " + config + " is not named ENGINE-PROFILE-BITS");
  }
  return {config.substr(0, first), config.substr(first + 1, last - first - 1),
          std::stoi(config.substr(last + 1))};
}

auto position(const Benchmark& benchmark) {
  const auto name = parse(benchmark.config);
  return std::tuple{name.engine, name.bits, benchmark.operation, name.profile != "paper",
                    benchmark.config};
}

}  // namespace

std::string Benchmark::engine() const { return parse(config).engine; }

std::string Benchmark::profile() const { return parse(config).profile; }

std::string Benchmark::baseline() const {
  const auto name = parse(config);
  return name.engine + "-paper-" + std::to_string(name.bits);
}

std::vector<Benchmark> benchmarks() {
  std::vector<Benchmark> all;
  for (const auto& suite : sim::registry<Suite>())
    all.insert(all.end(), suite.begin(), suite.end());
  std::sort(all.begin(), all.end(),
            [](const auto& a, const auto& b) { return position(a) < position(b); });
  return all;
}

}  // namespace bench
