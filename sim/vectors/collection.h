// The records of the files and folders that a user names.
#pragma once

#include <string>
#include <vector>

#include "sim/vectors/record.h"

namespace sim::vectors {

struct PassedOver {
  std::string file, reason;
};

struct Collection {
  std::vector<Record> records;
  std::vector<std::string> warnings;
  std::vector<PassedOver> passed_over;
};

// A file is CAVP or ACVP by its contents. A folder is read with its subfolders, in the order of the
// names, and what holds no known record there is passed over. Throws Error (bad_input) for a
// damaged file of vectors, and for a named file that is none.
Collection collect(const std::vector<std::string>& paths);

}  // namespace sim::vectors
