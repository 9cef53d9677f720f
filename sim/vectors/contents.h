// What the readers of CAVP and ACVP files give.
#pragma once

#include <string>
#include <vector>

#include "sim/base/status.h"
#include "sim/vectors/record.h"

namespace sim::vectors {

struct Contents {
  std::vector<Record> records;  // at least one
  std::vector<std::string> warnings;
  size_t bytes = 0;  // that the records take

  // Checks every value now, so that a long run cannot stop half way at a malformed one.
  void add(Record record);
};

// The refusal of a file that is no damaged file of vectors, but something else: a Readme, a request
// without answers, the records of another algorithm.
class NoKnownRecord : public Error {
 public:
  explicit NoKnownRecord(const Error& cause) : Error{cause} {}
};

}  // namespace sim::vectors
