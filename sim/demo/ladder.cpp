// The ladder's rows of `make sim`: a public key from its secret, and a Diffie-Hellman point.
#include "sim/engines/ladder.h"

#include "sim/demo/demo.h"
#include "sim/openssl/oracle.h"

namespace {

using sim::Profile;

void add_rows(std::vector<demo::Row>& rows, const std::string& curve_name, Profile profile) {
  const auto& curve = golden::binary_curve(curve_name);
  const sim::Oracle oracle{curve};
  const auto ours = oracle.generate_key(), theirs = oracle.generate_key();
  sim::Ladder ladder{curve, profile};

  const auto add = [&](const std::string& what, const golden::Point& p,
                       const golden::Point& right) {
    const sim::PointReply reply = ladder.multiply(ours.secret, p);
    rows.push_back({"ladder " + name(profile), curve_name + " " + what, reply.cycles.value(),
                    reply.status == sim::Status::ok && reply.point == right, oracle.name()});
  };
  add("public key", curve.generator, ours.point);
  add("shared point", theirs.point, oracle.multiply(theirs.secret, ours.point));
}

std::vector<demo::Row> run() {
  std::vector<demo::Row> rows;
  add_rows(rows, "B-163", Profile::paper);
  for (const char* curve : {"B-163", "K-283", "B-571"}) add_rows(rows, curve, Profile::fast);
  return rows;
}

const sim::Register<demo::Part> part{{100, run}};

}  // namespace
