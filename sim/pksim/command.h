// A pksim command. Each registers itself, from its own file, with sim::Register<Command>.
#pragma once

#include <functional>
#include <map>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <vector>

#include "golden/int.h"
#include "sim/base/registry.h"
#include "sim/protocols/job.h"

namespace pksim {

struct Option {
  enum class Use { required, optional, flag, list };  // a list is one or more positional words

  std::string name;   // "--curve"; without dashes for a list
  std::string value;  // "HEX", for the help
  std::string help;
  Use use = Use::required;
};

// What the user gave. A malformed value throws sim::Error (bad_input).
class Arguments {
 public:
  explicit Arguments(std::map<std::string, std::vector<std::string>> words)
      : words_{std::move(words)} {}

  bool has(const std::string& name) const { return words_.contains(name); }
  const std::vector<std::string>& list(const std::string& name) const { return words_.at(name); }
  const std::string& text(const std::string& name) const { return list(name).front(); }
  std::optional<std::string> optional(const std::string& name) const;
  golden::Int hex(const std::string& name) const;
  // Hex as a string of bytes, whose leading zeros count.
  std::string octets(const std::string& name) const;
  // A decimal number from `least` up, and one from 1 up that may be left out.
  unsigned number(const std::string& name, unsigned least) const;
  unsigned count(const std::string& name, unsigned fallback) const;
  // From --arch, --wave, --bus, --port, --prepared, --blind and --sealed.
  sim::Setup setup() const;

 private:
  std::map<std::string, std::vector<std::string>> words_;
};

// A command's answer. A refusal is thrown instead, as a sim::Error.
struct Report {
  nlohmann::ordered_json fields = nlohmann::ordered_json::object();  // the keys besides `status`
  std::string text{};  // for people; when empty, the fields are printed one to a line
  int exit_code = 0;
};

void add_cycles(Report& report, const sim::Cycles& counts);

struct Command {
  std::string name;
  std::string help;
  std::vector<Option> options;  // every command has --json besides
  std::function<Report(const Arguments&)> run;
};

Option arch_option();
Option wave_option();
Option bus_option();
Option port_option();
// Those four and --prepared, after a command's own.
std::vector<Option> with_engine_options(std::vector<Option> options);
Option message_option();

}  // namespace pksim
