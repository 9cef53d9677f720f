// Runs records on several threads.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "sim/vectors/record.h"

namespace sim::vectors {

struct Failure {
  Record record;
  Mismatch mismatch;
};

struct Tally {
  size_t passed = 0;
  std::vector<Failure> failures;            // in the order of the records
  std::map<std::string, size_t> skipped{};  // how many, for each reason
};

Tally run(const std::vector<Record>& records, const Setup& setup, unsigned jobs);

}  // namespace sim::vectors
