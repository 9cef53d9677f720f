// The experiment behind `pksim study`: every coordinate system and method, timed beside OpenSSL.
#pragma once

#include <functional>
#include <random>
#include <vector>

#include "golden/study/multiplier.h"

namespace sim::study {

struct Plan {
  unsigned count = 1000;  // of scalars
  unsigned seed = 1;
  int width = golden::study::default_width;
  golden::study::Formulas formulas = golden::study::Formulas::tuned;
};

// Uniform in [n/2, n), and the same on every machine for one seed.
class Scalars {
 public:
  Scalars(golden::Int n, unsigned seed) : n_{std::move(n)}, generator_{seed} {}
  golden::Int next();

 private:
  golden::Int n_;
  std::mt19937 generator_;
};

// Times and counts are totals over all the scalars. Times are the CPU time of the thread.
struct Result {
  golden::study::Algorithm algorithm;
  double seconds = 0;
  golden::study::Counts counts{};
  unsigned mismatches = 0;  // products that differ from OpenSSL's
};

struct Comparison {
  std::vector<Result> results;  // by coordinate system, then by method
  double openssl_seconds = 0;

  const Result& best() const;
};

// Multiplies the generator of a named curve, which no contender may treat as a fixed point. They
// take turns on each scalar, so that a busy machine slows them all alike. `step` is called after
// each scalar.
Comparison compare(const golden::PrimeCurve& curve, const Plan& plan,
                   const std::function<void()>& step);

}  // namespace sim::study
