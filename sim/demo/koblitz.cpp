// The Koblitz engine's rows of `make sim`: k·G + l·Q, as in verifying a signature.
#include "sim/engines/koblitz.h"

#include "sim/demo/demo.h"
#include "sim/openssl/oracle.h"

namespace {

using sim::Profile;
using sim::Recoding;

demo::Row row(const std::string& curve_name, Profile profile, Recoding recoding) {
  const auto& curve = golden::binary_curve(curve_name);
  const sim::Oracle oracle{curve};
  const auto first = oracle.generate_key(), second = oracle.generate_key();
  const golden::Point q = oracle.generate_key().point;

  const sim::PointReply reply = sim::Koblitz{curve, profile, recoding}.double_multiply(
      first.secret, curve.generator, second.secret, q);
  const golden::Point right = oracle.add(first.point, oracle.multiply(second.secret, q));
  return {"koblitz " + name(profile), curve_name + " k·G + l·Q, " + name(recoding),
          reply.cycles.value(), reply.status == sim::Status::ok && reply.point == right,
          oracle.name()};
}

std::vector<demo::Row> run() {
  return {
      row("K-163", Profile::paper, Recoding::tjsf), row("K-163", Profile::paper, Recoding::jtdfe),
      row("K-163", Profile::fast, Recoding::jtdfe), row("K-163", Profile::fast, Recoding::wtnaf),
      row("K-283", Profile::fast, Recoding::jtdfe)};
}

const sim::Register<demo::Part> part{{200, run}};

}  // namespace
