// The reader of CAVP files.
//
// Line ends, a byte-order mark, letter case and blank lines carry no meaning. So a record ends
// where one of its fields comes again, and its kind is told from the field names of its section,
// never from the file's name or title.
#pragma once

#include <string>

#include "sim/vectors/contents.h"

namespace sim::vectors {

// Throws Error (bad_input), with `file` and a line, for text that is cut, malformed or unknown. It
// is a NoKnownRecord if the text has no numbers, or lacks some field of every kind.
Contents parse(const std::string& text, const std::string& file);

}  // namespace sim::vectors
