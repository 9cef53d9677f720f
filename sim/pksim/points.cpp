#include "sim/pksim/points.h"

#include <fmt/format.h>

#include "sim/base/text.h"

namespace pksim {

using sim::Status;

namespace {

// The engine gave the verdict; this only puts it into words.
std::string explain(Status status, const Arguments& arguments, const golden::Curve& curve) {
  if (status == Status::out_of_range) {
    for (const char* scalar : {"--k", "--l"}) {
      if (arguments.has(scalar) && golden::bit_length(arguments.hex(scalar)) > curve.bits()) {
        return fmt::format("{} has {} bits, and a scalar on {} has at most {}", scalar,
                           golden::bit_length(arguments.hex(scalar)), curve.name, curve.bits());
      }
    }
    for (const char* coordinate : {"--x", "--y", "--qx", "--qy"}) {
      if (arguments.has(coordinate) && !curve.in_field(arguments.hex(coordinate))) {
        return fmt::format("{} is too large for the {}-bit field of {}", coordinate, curve.bits(),
                           curve.name);
      }
    }
  }
  const std::string point = arguments.has("--qx") ? "an input point" : "the point";
  if (status == Status::not_on_curve) return point + " is not on " + curve.name;
  if (status == Status::not_in_subgroup) {
    return point + " is outside the prime-order subgroup of " + curve.name;
  }
  return "the engine refused the operands";
}

}  // namespace

Option curve_option() {
  return {"--curve", "NAME", "A NIST, SEC or OpenSSL name; see `pksim list`"};
}

golden::Point base_point(const Arguments& arguments, const golden::Curve& curve) {
  if (arguments.has("--x") != arguments.has("--y")) {
    throw sim::Error{Status::bad_input, "give both --x and --y, or neither"};
  }
  if (!arguments.has("--x")) return curve.generator;
  return {arguments.hex("--x"), arguments.hex("--y")};
}

Report point_report(sim::PointEngine& engine, const std::function<sim::PointReply()>& operation,
                    const Arguments& arguments, const golden::Curve& curve) {
  const bool prepared = arguments.setup().prepared;
  const uint64_t setup_cycles = prepared ? engine.prepare() : 0;
  const sim::PointReply reply = operation();
  engine.close_wave();
  if (reply.status != Status::ok) {
    throw sim::Error{reply.status, explain(reply.status, arguments, curve)};
  }
  Report report;
  report.fields["infinity"] = reply.point.is_infinity();
  if (!reply.point.is_infinity()) {
    report.fields["x"] = sim::to_hex(reply.point.x, curve.bits());
    report.fields["y"] = sim::to_hex(reply.point.y, curve.bits());
  }
  if (reply.cycles) report.fields["cycles"] = *reply.cycles;
  if (reply.cycles && prepared) report.fields["setup_cycles"] = setup_cycles;
  if (reply.core_cycles) report.fields["core_cycles"] = *reply.core_cycles;
  return report;
}

}  // namespace pksim
