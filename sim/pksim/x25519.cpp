// pksim x25519
#include <fmt/format.h>

#include "sim/pksim/command.h"
#include "sim/protocols/curve25519.h"
#include "sim/protocols/keys/spelling.h"

namespace pksim {

namespace {

// A shorter string is not padded: its writer may mean a number, and so the other end.
std::string operand(const Arguments& arguments, const std::string& name) {
  std::string bytes = arguments.octets(name);
  if (bytes.size() == sim::key_25519_bytes) return bytes;
  throw sim::Error{
      sim::Status::bad_input,
      fmt::format("{} has {} hex digits, and needs 64: RFC 7748's 32 bytes, the lowest "
                  "first, so that 9 is 0900…00",
                  name, 2 * bytes.size())};
}

Report run(const Arguments& arguments) {
  const sim::Setup setup = arguments.setup();
  const std::string k = operand(arguments, "--k");
  std::optional<std::string> u;
  if (arguments.has("--u")) u = operand(arguments, "--u");

  const sim::Octets result = sim::x25519(k, u, setup);
  Report report;
  report.fields["result"] = sim::encode_hex(result.bytes);
  add_cycles(report, result);
  return report;
}

const sim::Register<Command> command{
    {"x25519", "RFC 7748's function, on its byte strings",
     with_engine_options(
         {{"--k", "HEX", "The scalar's 32 bytes, which the engine clamps"},
          {"--u", "HEX", "The point's 32 bytes; without it u is 9, and the comb generates a key",
           Option::Use::optional}}),
     run}};

}  // namespace

}  // namespace pksim
