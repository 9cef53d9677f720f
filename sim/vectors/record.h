// The records of NIST's CAVP and ACVP files, and the kinds that they come in.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "golden/int.h"
#include "sim/base/setup.h"
#include "sim/base/status.h"

namespace sim::vectors {

// A refusal (bad_input) that names a file and a line.
Error fault_at(const std::string& file, int line, const std::string& message);

// One line `name = value`, or one member of a JSON object.
struct Field {
  std::string name;
  std::string value;
  int line;
  std::string alias{};  // what the checks call it, where ACVP's name differs from CAVP's

  const std::string& key() const { return alias.empty() ? name : alias; }
  // Field names are compared without regard to case.
  bool is(std::string_view other) const;
  // Of a value such as "F (1 - Message changed)", in lower case.
  std::string first_word() const;
  bool is_among(const std::vector<std::string>& names) const;
};

struct Kind;

struct Record {
  const Kind* kind;
  std::string file;
  std::string section;  // the heading without its brackets: "K-163", "P-256,SHA-1", "mod = 1024"
  int line;             // of its first field
  size_t index;         // within its section, from 0
  std::vector<Field> fields;  // the shared ones in force, then its own

  bool has(std::string_view name) const;
  // These throw Error (bad_input), with the file and line, for a missing or malformed field.
  const Field& field(std::string_view name) const;
  golden::Int hex(std::string_view name) const;
  // In decimal. A JSON writer may have added ".0".
  size_t count(std::string_view name) const;
  // The bytes of a message, whose leading zeros count.
  std::string octets(std::string_view name) const;
  // From Result: "P", "Pass", "F (3 - S changed)", "Fail", true, false.
  bool should_pass() const;

  // Whether the field is there, and has this value in either case.
  bool says(std::string_view name, std::string_view lower_case_value) const;

  // The heading up to its comma.
  std::string curve_name() const;
  // The heading after its comma. The files of FIPS 186-2 have none, which means SHA-1.
  std::string hash_name() const;
};

struct Mismatch {
  std::string what;
  std::string expected;
  std::string ours;
};

// Empty when the record passed.
using Verdict = std::optional<Mismatch>;

// In a CAVP file, a kind is told by the names of its fields. Register each with
// sim::Register<Kind>.
struct Kind {
  std::string name;
  std::vector<std::string> required;    // in every record
  std::vector<std::string> optional{};  // in some records
  std::vector<std::string> shared{};    // between records, and in force until given again
  std::vector<std::string> textual{};   // those of the above that need not be hex
  std::vector<std::string> counts{};    // those of the textual ones that are whole numbers
  bool has_prose = false;               // lines that are no field are passed over

  // Runs one record, on any thread. Throwing Error (unsupported) skips it for that reason.
  std::function<Verdict(const Record&, const Setup&)> check;
};

// The kind of the tests in an ACVP file, which names its algorithm and mode. A test's fields are
// its own members and its group's. Register each with sim::Register<Suite>.
struct Suite {
  std::string algorithm, mode;
  std::map<std::string, std::string> aliases;  // from ACVP's names to the kind's
  Kind kind;
  // The field that a Monte Carlo test's `resultsArray` gives for each checkpoint, if it has such
  // tests. Each checkpoint is then a record, and all but the first have `previous_answer`.
  std::string checkpoint{};
};

constexpr auto previous_answer = "previous";

}  // namespace sim::vectors
