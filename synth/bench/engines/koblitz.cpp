// The Koblitz engine's rows: means over 100 requests. `pksim dmul-mean` takes larger samples.
#include "sim/studies/koblitz_sample.h"
#include "synth/bench/benchmark.h"

namespace {

using sim::Profile;
using sim::Recoding;

bench::Benchmark row(Profile profile, Recoding recoding, int m) {
  const std::string variant = recoding == Recoding::jtdfe ? "" : name(recoding) + "-";
  const std::string curve = "K-" + std::to_string(m);
  return {"koblitz-" + name(profile) + "-" + variant + std::to_string(m), curve + " k·P + l·Q",
          [=] {
            return sample_koblitz(golden::binary_curve(curve), profile, recoding, 100).mean_cycles;
          }};
}

const sim::Register<bench::Suite> rows{{
    row(Profile::paper, Recoding::jtdfe, 163),
    row(Profile::paper, Recoding::tjsf, 163),
    row(Profile::fast, Recoding::jtdfe, 163),
    row(Profile::fast, Recoding::wtnaf, 163),
    row(Profile::fast, Recoding::jtdfe, 283),
}};

}  // namespace
