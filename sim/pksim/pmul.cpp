// pksim pmul
#include "sim/backend.h"
#include "sim/base/curve.h"
#include "sim/pksim/points.h"

namespace pksim {

namespace {

Report run(const Arguments& arguments) {
  const golden::Curve& curve = sim::curve_named(arguments.text("--curve"));
  const golden::Int k = arguments.hex("--k");
  const golden::Point p = base_point(arguments, curve);

  const auto engine =
      sim::engine_for<sim::PointEngine>({sim::Operation::multiply, arguments.setup(), &curve});
  return point_report(
      *engine, [&] { return engine->multiply(k, p); }, arguments, curve);
}

const sim::Register<Command> command{
    {"pmul", "Multiply a point: k·P",
     with_engine_options(
         {curve_option(),
          {"--k", "HEX", "The scalar"},
          {"--x", "HEX", "The x of P; P is the generator by default", Option::Use::optional},
          {"--y", "HEX", "The y of P", Option::Use::optional}}),
     run}};

}  // namespace

}  // namespace pksim
