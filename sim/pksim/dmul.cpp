// pksim dmul and dmul-mean
#include "sim/backend.h"
#include "sim/base/curve.h"
#include "sim/pksim/points.h"
#include "sim/studies/koblitz_sample.h"

namespace pksim {

namespace {

Option recoding_option() {
  return {"--recoding", "NAME",
          "On a Koblitz curve: jtdfe (the default), tjsf (paper) or wtnaf (fast)",
          Option::Use::optional};
}

sim::Recoding recoding_of(const Arguments& arguments) {
  return arguments.has("--recoding") ? sim::parse_recoding(arguments.text("--recoding"))
                                     : sim::Recoding::jtdfe;
}

std::unique_ptr<sim::PointEngine> chosen_engine(const Arguments& arguments,
                                                const golden::Curve& curve) {
  const sim::Setup setup = arguments.setup();
  const sim::Recoding recoding = recoding_of(arguments);
  if (arguments.has("--recoding") && !sim::is_koblitz(curve)) {
    throw sim::Error{sim::Status::unsupported,
                     "--recoding is for the Koblitz curves, and " + curve.name + " is not one"};
  }
  if (setup.bus && recoding != sim::Recoding::jtdfe) {
    throw sim::Error{
        sim::Status::unsupported,
        "--recoding is a parameter of the accelerator, and cannot be chosen through its bus"};
  }
  return sim::engine_for<sim::PointEngine>(
      {sim::Operation::double_multiply, setup, &curve, recoding});
}

Report run_one(const Arguments& arguments) {
  const golden::Curve& curve = sim::curve_named(arguments.text("--curve"));
  const golden::Int k = arguments.hex("--k");
  const golden::Int l = arguments.hex("--l");
  const golden::Point p = base_point(arguments, curve);
  const golden::Point q{arguments.hex("--qx"), arguments.hex("--qy")};

  const auto engine = chosen_engine(arguments, curve);
  return point_report(
      *engine, [&] { return engine->double_multiply(k, p, l, q); }, arguments, curve);
}

Report run_sample(const Arguments& arguments) {
  const golden::Curve& curve = sim::curve_named(arguments.text("--curve"));
  const unsigned count = arguments.count("--count", 1000);
  const auto sample =
      sample_koblitz(curve, arguments.setup().profile, recoding_of(arguments), count);

  Report report;
  report.fields["count"] = count;
  report.fields["mean_cycles"] = sample.mean_cycles;
  report.fields["least_cycles"] = sample.least_cycles;
  report.fields["most_cycles"] = sample.most_cycles;
  if (sample.mean_core_cycles) report.fields["mean_core_cycles"] = *sample.mean_core_cycles;
  return report;
}

const sim::Register<Command> dmul{
    {"dmul", "Multiply two points and add them: k·P + l·Q, for public scalars",
     with_engine_options(
         {curve_option(),
          {"--k", "HEX", "The scalar of P"},
          {"--l", "HEX", "The scalar of Q"},
          {"--qx", "HEX", "The x of Q"},
          {"--qy", "HEX", "The y of Q"},
          {"--x", "HEX", "The x of P; P is the generator by default", Option::Use::optional},
          {"--y", "HEX", "The y of P", Option::Use::optional},
          recoding_option()}),
     run_one}};

const sim::Register<Command> dmul_mean{
    {"dmul-mean",
     "The Koblitz engine's mean cycles over random requests, each with its result checked",
     {curve_option(),
      recoding_option(),
      {"--count", "N", "The number of requests; 1000 by default", Option::Use::optional},
      arch_option()},
     run_sample}};

}  // namespace

}  // namespace pksim
