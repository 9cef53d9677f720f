// pksim study
#include "sim/studies/study.h"

#include <fmt/format.h>
#include <openssl/crypto.h>

#include "golden/study/recoding.h"
#include "sim/base/curve.h"
#include "sim/base/progress.h"
#include "sim/base/status.h"
#include "sim/base/text.h"
#include "sim/pksim/command.h"

namespace pksim {

namespace {

using golden::PrimeCurve;
using golden::study::Formulas;
using sim::Error;
using sim::Status;
using sim::study::Comparison;
using sim::study::Plan;
using sim::study::Result;

std::vector<const PrimeCurve*> chosen_curves(const Arguments& arguments) {
  if (arguments.has("--curve")) {
    const golden::Curve& curve = sim::curve_named(arguments.text("--curve"));
    if (const auto* prime = dynamic_cast<const PrimeCurve*>(&curve)) return {prime};
    throw Error{Status::unsupported,
                "the study is of prime curves, and " + curve.name + " is binary"};
  }
  std::vector<const PrimeCurve*> curves;
  for (const char* name : {"P-192", "P-224", "P-256", "P-384", "P-521"}) {
    curves.push_back(&golden::prime_curve(name));
  }
  return curves;
}

Formulas parse_formulas(const std::string& text) {
  for (const Formulas formulas : {Formulas::tuned, Formulas::paper}) {
    if (sim::lower_case(text) == name(formulas)) return formulas;
  }
  throw Error{Status::bad_input, "--formulas is tuned or paper, not " + sim::excerpt(text)};
}

Plan chosen_plan(const Arguments& arguments) {
  if (arguments.has("--arch") && arguments.setup().profile != sim::Profile::golden) {
    throw Error{Status::unsupported, "the study runs in software, so its only --arch is golden"};
  }
  Plan plan;
  plan.count = arguments.count("--count", plan.count);
  plan.seed = arguments.count("--seed", plan.seed);
  const unsigned width = arguments.count("--width", plan.width);
  if (width > golden::study::max_width) {
    throw Error{Status::bad_input,
                fmt::format("--width is at most {}, not {}", golden::study::max_width, width)};
  }
  plan.width = static_cast<int>(width);
  if (arguments.has("--formulas")) plan.formulas = parse_formulas(arguments.text("--formulas"));
  return plan;
}

void add_fields(Report& report, const PrimeCurve& curve, const Comparison& comparison) {
  for (const Result& result : comparison.results) {
    report.fields["results"].push_back({{"curve", curve.name},
                                        {"coordinates", name(result.algorithm.coordinates)},
                                        {"method", name(result.algorithm.method)},
                                        {"seconds", result.seconds},
                                        {"openssl_seconds", comparison.openssl_seconds},
                                        {"products", result.counts.products},
                                        {"squarings", result.counts.squarings},
                                        {"inversions", result.counts.inversions},
                                        {"mismatches", result.mismatches}});
  }
}

std::string table(const PrimeCurve& curve, const Comparison& comparison, double count) {
  constexpr auto heading = "\n{:<15} {:<17} {:<7} {:>9} {:>9} {:>9} {:>10}\n";
  constexpr auto timed = "{:<15} {:<17} {:<7} {:>9.1f}";
  std::string text = fmt::format(heading, "curve", "coordinates", "method", "time_us", "products",
                                 "squarings", "inversions");
  for (const Result& result : comparison.results) {
    text += fmt::format(timed, curve.name, name(result.algorithm.coordinates),
                        name(result.algorithm.method), result.seconds * 1e6 / count);
    text += fmt::format(" {:>9.1f} {:>9.1f} {:>10.1f}", result.counts.products / count,
                        result.counts.squarings / count, result.counts.inversions / count);
    if (&result == &comparison.best()) text += "  best";
    if (result.mismatches > 0) text += fmt::format("  {} WRONG", result.mismatches);
    text += "\n";
  }
  return text +
         fmt::format(timed, curve.name, "openssl", "-", comparison.openssl_seconds * 1e6 / count) +
         "\n";
}

Report run(const Arguments& arguments) {
  const auto curves = chosen_curves(arguments);
  const Plan plan = chosen_plan(arguments);
  const std::string openssl = OpenSSL_version(OPENSSL_VERSION_STRING);

  Report report;
  report.fields = {{"count", plan.count},        {"seed", plan.seed},
                   {"width", plan.width},        {"formulas", name(plan.formulas)},
                   {"gmp_version", gmp_version}, {"openssl_version", openssl}};
  report.text = fmt::format(
      "Means for one k·P, over {} scalars from [n/2, n) with seed {}.\n"
      "Window width {}, {} formulas, GMP {}, OpenSSL {}.\n",
      plan.count, plan.seed, plan.width, name(plan.formulas), gmp_version, openssl);

  for (const PrimeCurve* curve : curves) {
    // One line for each curve: their speeds differ too much for one estimate of the time left.
    sim::Progress progress{"scalars on " + curve->name, plan.count};
    const Comparison comparison = sim::study::compare(*curve, plan, [&] { progress.step(); });
    add_fields(report, *curve, comparison);
    report.text += table(*curve, comparison, plan.count);
    for (const Result& result : comparison.results) {
      if (result.mismatches > 0) report.exit_code = 1;
    }
  }
  return report;
}

const sim::Register<Command> command{
    {"study",
     "Compare coordinate systems and methods for k·P on prime curves, in software",
     {{"--curve", "NAME", "One prime curve; P-192 to P-521 by default", Option::Use::optional},
      {"--count", "N", "Scalars for each curve; 1000 by default", Option::Use::optional},
      {"--seed", "N", "The seed of the scalars; 1 by default", Option::Use::optional},
      {"--width", "N", "The window's width, from 1 to 16; 5 by default", Option::Use::optional},
      {"--formulas", "SET", "tuned (the default), or paper: any a, and no mixed additions",
       Option::Use::optional},
      {"--arch", "PROFILE", "golden, the only one", Option::Use::optional}},
     run}};

}  // namespace

}  // namespace pksim
