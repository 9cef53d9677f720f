// The ladder's benchmarks. Its cycles are the same for every scalar.
#include "sim/engines/ladder.h"

#include "synth/bench/benchmark.h"

namespace {

using sim::Profile;

bench::Benchmark row(Profile profile, int m) {
  const std::string bits = std::to_string(m);
  return {"ladder-" + name(profile) + "-" + bits, "B-" + bits + " k·P", [=] {
            const auto& curve = golden::binary_curve("B-" + bits);
            return sim::Ladder{curve, profile}
                .multiply(curve.order - 2, curve.generator)
                .cycles.value();
          }};
}

const sim::Register<bench::Suite> rows{
    {row(Profile::paper, 163), row(Profile::paper, 571), row(Profile::fast, 163),
     row(Profile::fast, 233), row(Profile::fast, 283), row(Profile::fast, 409),
     row(Profile::fast, 571), row(Profile::lean, 163), row(Profile::lean, 233),
     row(Profile::lean, 283), row(Profile::lean, 409), row(Profile::lean, 571)}};

}  // namespace
