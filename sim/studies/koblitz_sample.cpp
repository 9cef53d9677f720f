#include "sim/studies/koblitz_sample.h"

#include <algorithm>
#include <stdexcept>

#include "sim/base/progress.h"
#include "sim/openssl/oracle.h"

namespace sim {

using golden::Int;
using golden::Point;

KoblitzSample sample_koblitz(const golden::Curve& curve, Profile profile, Recoding recoding,
                             unsigned count) {
  if (count == 0) throw Error{Status::bad_input, "a sample needs at least one request"};
  Koblitz engine{curve, profile, recoding};
  const Oracle oracle{curve};
  gmp_randclass random{gmp_randinit_mt};
  random.seed(curve.bits());
  const auto scalar = [&]() -> Int { return 1 + random.get_z_range(curve.order - 1); };

  KoblitzSample sample{.least_cycles = UINT64_MAX};
  uint64_t cycles = 0;
  uint64_t core_cycles = 0;
  Progress progress{"requests", count};
  for (unsigned i = 0; i < count; ++i, progress.step()) {
    const Int k = scalar();
    const Int l = scalar();
    const Point p = oracle.multiply(scalar(), curve.generator);
    const Point q = oracle.multiply(scalar(), curve.generator);
    const PointReply reply = engine.double_multiply(k, p, l, q);
    if (reply.status != Status::ok ||
        reply.point != oracle.add(oracle.multiply(k, p), oracle.multiply(l, q))) {
      throw std::runtime_error{"request " + std::to_string(i + 1) + " differs from " +
                               oracle.name()};
    }
    cycles += *reply.cycles;
    core_cycles += reply.core_cycles.value_or(0);
    sample.least_cycles = std::min(sample.least_cycles, *reply.cycles);
    sample.most_cycles = std::max(sample.most_cycles, *reply.cycles);
  }

  sample.mean_cycles = (cycles + count - 1) / count;
  if (core_cycles != 0) sample.mean_core_cycles = (core_cycles + count - 1) / count;
  return sample;
}

}  // namespace sim
