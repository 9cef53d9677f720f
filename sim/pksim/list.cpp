// pksim list
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "sim/backend.h"
#include "sim/base/curve.h"
#include "sim/model/model.h"
#include "sim/pksim/command.h"

namespace pksim {

namespace {

using sim::Operation;
using sim::Profile;

// The profiles that have an engine for the operation.
std::vector<std::string> profiles_for(Operation operation, const golden::Curve* curve = nullptr) {
  std::vector<std::string> names;
  for (const Profile profile : {Profile::paper, Profile::fast, Profile::lean, Profile::golden}) {
    try {
      sim::any_engine_for({operation, profile, curve});
      names.push_back(name(profile));
    } catch (const sim::Error& error) {
      if (error.status() != sim::Status::unsupported) throw;
    }
  }
  return names;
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
    const auto pmul = profiles_for(Operation::multiply, curve);
    const auto dmul = profiles_for(Operation::double_multiply, curve);
    row(curve->name, curve->bits(), pmul, dmul, curve->aliases);
    report.fields["curves"].push_back({{"name", curve->name},
                                       {"aliases", curve->aliases},
                                       {"bits", curve->bits()},
                                       {"pmul", pmul},
                                       {"dmul", dmul}});
  }
  const auto modular = profiles_for(Operation::modular);
  report.fields["modular"] = {{"profiles", modular}, {"max_bits", sim::max_modular_bits}};
  const auto on_25519 = profiles_for(Operation::protocol_25519);
  const auto hashing = profiles_for(Operation::hash);
  const std::vector<std::string> hashes{"sha224", "sha256", "sha384", "sha512"};
  report.fields["curve25519"] = {{"profiles", on_25519}, {"names", {"X25519", "Ed25519"}}};
  report.fields["digest"] = {{"profiles", hashing}, {"hashes", hashes}};
  report.fields["models"] = sim::Model::names();
  report.text += "\nScalars and coordinates have at most the curve's bits.\n";
  report.text +=
      fmt::format("\nmontmul and modexp: {}\nModuli and exponents have at most {} bits.\n",
                  fmt::join(modular, " "), sim::max_modular_bits);
  report.text +=
      fmt::format("\nX25519 and Ed25519: {}\n\ndigest: {}\nIts hashes are {}.\n",
                  fmt::join(on_25519, " "), fmt::join(hashing, " "), fmt::join(hashes, " "));
  report.text += fmt::format("\nmodels:\n  {}\n", fmt::join(sim::Model::names(), "\n  "));
  return report;
}

const sim::Register<Command> command{
    {"list", "Show the curves, profiles and limits of this build", {}, run}};

}  // namespace

}  // namespace pksim
