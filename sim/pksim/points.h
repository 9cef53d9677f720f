// What the commands on curve points share.
#pragma once

#include "sim/engines/point_engine.h"
#include "sim/pksim/command.h"

namespace pksim {

Option curve_option();

// The point --x, --y, or the generator when neither is given.
golden::Point base_point(const Arguments& arguments, const golden::Curve& curve);

// Runs the operation, on a prepared engine with --prepared, and reports it. A refusal is thrown,
// with a message that names the operand at fault.
Report point_report(sim::PointEngine& engine, const std::function<sim::PointReply()>& operation,
                    const Arguments& arguments, const golden::Curve& curve);

}  // namespace pksim
