#include "sim/backend.h"

#include <set>

#include "sim/accelerator/bus_engines.h"
#include "sim/engines/ladder.h"
#include "sim/engines/montgomery.h"
#include "sim/engines/montgomery_paper.h"
#include "sim/engines/multiplier_protocols.h"
#include "sim/engines/point_adder.h"
#include "sim/engines/reference.h"

namespace sim {

namespace {

using golden::BinaryCurve;
using golden::PrimeCurve;
using enum Operation;

// What a row asks of the bus and the curve.

bool always(const Need& /*need*/) { return true; }

bool on_bus(const Need& need) { return need.setup.bus; }

bool prime_curve(const Need& need) {
  return dynamic_cast<const PrimeCurve*>(need.curve) != nullptr;
}

bool ladder_field(const Need& need) {
  return dynamic_cast<const BinaryCurve*>(need.curve) != nullptr &&
         Model::exists(Ladder::model_name(need.curve->bits(), need.setup.profile));
}

bool koblitz_curve(const Need& need) {
  return Koblitz::serves(*need.curve, need.setup.profile, need.recoding);
}

bool other_binary_curve(const Need& need) {
  return dynamic_cast<const BinaryCurve*>(need.curve) != nullptr && !is_koblitz(*need.curve) &&
         Model::exists(PointAdder::model_name(need.curve->bits()));
}

// What a row makes.

AnyEngine driver_points(const Need& need) { return bus_points(*need.curve, need.setup); }
AnyEngine driver_protocols(const Need& need) { return bus_protocols(*need.curve, need.setup); }
AnyEngine driver_modular(const Need& need) { return bus_modular(need.setup); }
AnyEngine driver_25519(const Need& need) { return bus_25519(need.setup); }
AnyEngine driver_hash(const Need& need) { return bus_hash(need.setup); }

AnyEngine golden_points(const Need& need) { return reference_points(*need.curve); }
AnyEngine golden_protocols(const Need& need) { return reference_protocols(*need.curve); }
AnyEngine golden_modular(const Need& /*need*/) { return reference_modular(); }
AnyEngine golden_25519(const Need& /*need*/) { return reference_25519(); }
AnyEngine golden_hash(const Need& /*need*/) { return reference_hash(); }

AnyEngine montgomery(const Need& need) { return std::make_unique<Montgomery>(need.setup); }
AnyEngine systolic_arrays(const Need& need) { return paper_arrays(need.setup); }

AnyEngine montgomery_points(const Need& need) {
  return std::make_unique<MontgomeryPoints>(dynamic_cast<const PrimeCurve&>(*need.curve),
                                            need.setup);
}

AnyEngine ladder(const Need& need) {
  return std::make_unique<Ladder>(dynamic_cast<const BinaryCurve&>(*need.curve), need.setup);
}

AnyEngine koblitz(const Need& need) {
  return std::make_unique<Koblitz>(*need.curve, need.setup, need.recoding);
}

std::unique_ptr<PointEngine> multiplier(const Need& need) {
  return engine_for<PointEngine>({multiply, need.setup, need.curve});
}

AnyEngine ladder_and_adder(const Need& need) {
  return std::make_unique<LadderAndAdder>(*need.curve, multiplier(need));
}

AnyEngine multiplier_protocols(const Need& need) {
  return std::make_unique<MultiplierProtocols>(*need.curve, multiplier(need), need.setup.profile);
}

struct Row {
  std::set<Operation> operations;
  std::set<Profile> profiles;
  bool (*fits)(const Need&);
  AnyEngine (*make)(const Need&);
};

// The first row that fits is taken.
const std::vector<Row>& table() {
  using enum Profile;
  static const std::set<Profile> rtl{paper, fast, lean}, any{paper, fast, lean, golden};
  // clang-format off
  static const std::vector<Row> rows{
      {{multiply, double_multiply},  any,          on_bus,             driver_points},
      {{curve_keys, curve_protocol}, any,          on_bus,             driver_protocols},
      {{modular, rsa_protocol},      any,          on_bus,             driver_modular},
      {{curve_protocol},             {fast, lean}, always,             driver_protocols},
      {{rsa_protocol},               {fast, lean}, always,             driver_modular},
      {{protocol_25519},             {fast, lean}, always,             driver_25519},
      {{hash},                       {fast, lean}, always,             driver_hash},

      {{multiply, double_multiply},  {golden},     always,             golden_points},
      {{curve_keys, curve_protocol}, {golden},     always,             golden_protocols},
      {{modular, rsa_protocol},      {golden},     always,             golden_modular},
      {{protocol_25519},             {golden},     always,             golden_25519},
      {{hash},                       {golden},     always,             golden_hash},

      {{multiply},                   rtl,          ladder_field,       ladder},
      {{double_multiply},            rtl,          koblitz_curve,      koblitz},
      {{double_multiply},            rtl,          other_binary_curve, ladder_and_adder},
      {{multiply, double_multiply},  {fast, lean}, prime_curve,        montgomery_points},
      {{curve_keys, curve_protocol}, rtl,          always,             multiplier_protocols},
      {{modular},                    {fast, lean}, always,             montgomery},
      {{modular, rsa_protocol},      {paper},      always,             systolic_arrays},
  };
  // clang-format on
  return rows;
}

// Every other operation has a row for each profile.
std::string missing(const Need& need) {
  if (need.operation == hash) return "hash engine";
  if (need.operation == protocol_25519) return "X25519 or Ed25519";
  std::string what = need.operation == multiply ? "k·P" : "k·P + l·Q";
  if (need.recoding != Recoding::jtdfe) what += " by " + name(need.recoding);
  return what + " on " + need.curve->name;
}

}  // namespace

AnyEngine any_engine_for(const Need& need) {
  for (const Row& row : table()) {
    if (row.operations.contains(need.operation) && row.profiles.contains(need.setup.profile) &&
        row.fits(need)) {
      return row.make(need);
    }
  }
  throw Error{Status::unsupported,
              "the " + name(need.setup.profile) + " profile has no " + missing(need)};
}

}  // namespace sim
