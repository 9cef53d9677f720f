// pksim list
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "sim/base/curve.h"
#include "sim/engines/modular_engine.h"
#include "sim/engines/point_engine.h"
#include "sim/model/model.h"
#include "sim/pksim/command.h"

namespace pksim {

namespace {

using sim::PointOperation;
using sim::Profile;

// The profiles for which `make` finds an engine.
std::vector<std::string> profiles_where(const std::function<void(Profile)>& make) {
  std::vector<std::string> names;
  for (const Profile profile : {Profile::paper, Profile::fast, Profile::lean, Profile::golden}) {
    try {
      make(profile);
      names.push_back(name(profile));
    } catch (const sim::Error& error) {
      if (error.status() != sim::Status::unsupported) throw;
    }
  }
  return names;
}

std::vector<std::string> profiles_for(const golden::Curve& curve, PointOperation operation) {
  return profiles_where([&](Profile profile) { make_point_engine(curve, operation, profile); });
}

Report run(const Arguments& /*arguments*/) {
  Report report;
  const auto row = [&](const auto& curve, const auto& bits, const std::vector<std::string>& pmul,
                       const std::vector<std::string>& dmul,
                       const std::vector<std::string>& names) {
    report.text += fmt::format("{:<16} {:>4}  {:<23} {:<23} {}\n", curve, bits,
                               fmt::format("{}", fmt::join(pmul, " ")),
                               fmt::format("{}", fmt::join(dmul, " ")), fmt::join(names, " "));
  };
  row("curve", "bits", {"pmul"}, {"dmul"}, {"other names"});
  for (const golden::Curve* curve : sim::named_curves()) {
    const auto pmul = profiles_for(*curve, PointOperation::multiply);
    const auto dmul = profiles_for(*curve, PointOperation::double_multiply);
    row(curve->name, curve->bits(), pmul, dmul, curve->aliases);
    report.fields["curves"].push_back({{"name", curve->name},
                                       {"aliases", curve->aliases},
                                       {"bits", curve->bits()},
                                       {"pmul", pmul},
                                       {"dmul", dmul}});
  }
  const auto modular = profiles_where([](Profile profile) { sim::make_modular_engine(profile); });
  report.fields["modular"] = {{"profiles", modular}, {"max_bits", sim::max_modular_bits}};
  report.fields["models"] = sim::Model::names();
  report.text += "\nScalars and coordinates have at most the curve's bits.\n";
  report.text +=
      fmt::format("\nmontmul and modexp: {}\nModuli and exponents have at most {} bits.\n",
                  fmt::join(modular, " "), sim::max_modular_bits);
  report.text += fmt::format("\nmodels:\n  {}\n", fmt::join(sim::Model::names(), "\n  "));
  return report;
}

const sim::Register<Command> command{
    {"list", "Show the curves, profiles and limits of this build", {}, run}};

}  // namespace

}  // namespace pksim
