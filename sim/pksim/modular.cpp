// pksim montmul and pksim modexp

#include <fmt/format.h>

#include "sim/backend.h"
#include "sim/base/text.h"
#include "sim/pksim/command.h"

namespace pksim {

namespace {

using golden::bit_length;
using golden::Int;
using sim::Status;

std::string too_long(const std::string& option, const Int& value, unsigned limit) {
  return fmt::format("{} has {} bits, and the limit is {}", option, bit_length(value), limit);
}

// Puts an engine's refusal into words. `operand_fault` is the cause if the modulus is not.
sim::Error refusal(Status status, const Int& m, const std::string& operand_fault) {
  if (status == Status::bad_modulus) {
    return {status, fmt::format("--mod is {}; a modulus is odd and at least 3",
                                m < 2 ? m.get_str() : "even")};
  }
  if (status != Status::out_of_range) return {status, "the engine refused the request"};
  if (bit_length(m) > sim::max_modular_bits) {
    return {status, too_long("--mod", m, sim::max_modular_bits)};
  }
  return {status, operand_fault};
}

Report montmul(const Arguments& arguments) {
  const Int a = arguments.hex("--a"), b = arguments.hex("--b"), m = arguments.hex("--mod");

  const auto engine =
      sim::engine_for<sim::ModularEngine>({sim::Operation::modular, arguments.setup()});
  const sim::ModularReply reply = engine->product(a, b, m);
  engine->close_wave();
  if (reply.status != Status::ok) {
    const bool twice = engine->takes_unreduced_operands();
    throw refusal(reply.status, m,
                  fmt::format("{} is not below {}the modulus",
                              a >= m * (twice ? 2 : 1) ? "--a" : "--b", twice ? "twice " : ""));
  }

  Report report;
  report.fields = {{"result", sim::to_hex(reply.value)}, {"r_bits", reply.r_bits}};
  if (reply.cycles) report.fields["cycles"] = *reply.cycles;
  if (reply.interval) report.fields["interval"] = *reply.interval;
  return report;
}

// From --exp-bits; 0 if no length is stated.
unsigned stated_exponent_bits(const Arguments& arguments) {
  const unsigned bits = arguments.count("--exp-bits", 0);
  if (bits != 0 && arguments.has("--public")) {
    throw sim::Error{Status::bad_input, "--public hides no length, so it takes no --exp-bits"};
  }
  if (bits > sim::max_modular_bits) {
    throw sim::Error{Status::out_of_range,
                     fmt::format("--exp-bits is above {}", sim::max_modular_bits)};
  }
  return bits;
}

Report modexp(const Arguments& arguments) {
  const Int base = arguments.hex("--base"), exponent = arguments.hex("--exp");
  const Int m = arguments.hex("--mod");
  const int stated = stated_exponent_bits(arguments);

  const auto engine =
      sim::engine_for<sim::ModularEngine>({sim::Operation::modular, arguments.setup()});
  const sim::ModularReply reply = arguments.has("--public")
                                      ? engine->public_power(base, exponent, m)
                                  : stated != 0 ? engine->power(base, exponent, m, stated)
                                                : engine->power(base, exponent, m);
  engine->close_wave();
  if (reply.status != Status::ok) {
    const int limit = stated != 0 ? stated : sim::max_modular_bits;
    throw refusal(reply.status, m,
                  bit_length(exponent) > limit ? too_long("--exp", exponent, limit)
                                               : "--base is not below the modulus");
  }

  Report report;
  report.fields["result"] = sim::to_hex(reply.value);
  if (reply.cycles) report.fields["cycles"] = *reply.cycles;
  return report;
}

Option modulus_option() { return {"--mod", "HEX", "The modulus m: odd, from 3 up to 4,096 bits"}; }

const sim::Register<Command> montmul_command{
    {"montmul",
     "Montgomery product: a·b·2^-r_bits mod m",
     {{"--a", "HEX", "A factor below m; on paper, below 2m"},
      {"--b", "HEX", "The other factor"},
      modulus_option(),
      arch_option(),
      wave_option(),
      bus_option(),
      port_option()},
     montmul}};

const sim::Register<Command> modexp_command{
    {"modexp",
     "Modular power, in a time that does not depend on the exponent's value",
     {{"--base", "HEX", "The base, below m"},
      {"--exp", "HEX", "The exponent, of up to 4,096 bits"},
      modulus_option(),
      {"--exp-bits", "N",
       "The exponent's stated length, which sets the time; by default that of m, or the next "
       "multiple of 64 if the exponent is longer",
       Option::Use::optional},
      {"--public", "", "The exponent is no secret: take the shorter, variable-time path",
       Option::Use::flag},
      arch_option(),
      wave_option(),
      bus_option(),
      port_option()},
     modexp}};

}  // namespace

}  // namespace pksim
