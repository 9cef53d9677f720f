// `pksim dmul` and `pksim dmul-mean`, as a user runs them.
#include "sim/base/curve.h"
#include "sim/base/files.h"
#include "sim/base/text.h"
#include "sim/openssl/oracle.h"
#include "sim/studies/koblitz_sample.h"
#include "tb_cpp/support/process.h"
#include "tb_cpp/support/support.h"

using golden::Int;
using golden::Point;
using sim::to_hex;
using tb::contains;
using Words = std::vector<std::string>;

namespace {

// The JSON of k·G + l·Q.
std::string dmul(const std::string& curve, const Int& k, const Int& l, const Point& q, Words words,
                 int exit_code = 0) {
  words.insert(words.begin(), {"dmul", "--json", "--curve", curve, "--k", to_hex(k), "--l",
                               to_hex(l), "--qx", to_hex(q.x), "--qy", to_hex(q.y)});
  const auto finished = tb::pksim(words);
  CAPTURE(words, finished.out, finished.err);
  CHECK(finished.exit_code == exit_code);
  return finished.out;
}

}  // namespace

TEST_CASE("pksim dmul agrees with OpenSSL") {
  const auto [name, arch, recoding] = GENERATE(table<std::string, std::string, std::string>({
      {"K-163", "paper", "jtdfe"},
      {"K-163", "paper", "TJSF"},
      {"K-163", "fast", "wtnaf"},
      {"K-163", "golden", "tjsf"},
      {"K-163", "fast", ""},
      {"K-233", "lean", ""},
      {"K-283", "fast", "jtdfe"},
      {"K-409", "fast", ""},
      {"K-571", "fast", ""},
      {"P-192", "fast", ""},
      {"P-256", "golden", ""},
  }));
  const auto& curve = sim::curve_named(name);
  const sim::Oracle oracle{curve};
  const auto scalar = [&]() -> Int { return 1 + tb::random_below(curve.order - 1); };
  const Int k = scalar(), l = scalar();
  const Point p = oracle.multiply(scalar(), curve.generator);
  const Point q = oracle.multiply(scalar(), curve.generator);
  const Point sum = oracle.add(oracle.multiply(k, p), oracle.multiply(l, q));

  Words words{"--arch", arch, "--x", to_hex(p.x), "--y", to_hex(p.y)};
  if (!recoding.empty()) words.insert(words.end(), {"--recoding", recoding});
  const std::string reply = dmul(name, k, l, q, words);

  CAPTURE(name, words, reply);
  CHECK(reply.starts_with(R"({"status":"ok","infinity":false,"x":")" + to_hex(sum.x, curve.bits()) +
                          R"(","y":")" + to_hex(sum.y, curve.bits())));
  CHECK(contains(reply, "\"cycles\"") == (arch != "golden"));
  CHECK(contains(reply, "\"core_cycles\"") == (arch == "paper"));
}

TEST_CASE("pksim dmul reports infinity without coordinates, and writes a waveform") {
  const auto& curve = golden::binary_curve("K-163");
  const tb::TempDir scratch;
  const std::string reply =
      dmul("k163", 7, 7, curve.negate(curve.generator), {"--wave", scratch / "wave.vcd"});
  CHECK(reply.starts_with(R"({"status":"ok","infinity":true,"cycles":)"));
  CHECK(contains(sim::read_file(scratch / "wave.vcd"), "rsp_infinity"));
}

TEST_CASE("pksim dmul names what it refuses") {
  const auto& curve = golden::binary_curve("K-163");
  const Point g = curve.generator;
  const Int wide = golden::power_of_two(163);

  CHECK(contains(dmul("K-163", 1, wide, g, {}, 1), "--l has 164 bits"));
  CHECK(contains(dmul("K-163", 1, wide << 100, g, {}, 1), "out_of_range"));
  CHECK(contains(dmul("K-163", 1, 1, {g.x, g.y | wide}, {}, 1), "--qy is too large"));
  CHECK(contains(dmul("K-163", 1, 1, {0, 0}, {}, 1), "not_on_curve"));
  CHECK(contains(dmul("K-163", 1, 1, curve.point_of_order_two(), {}, 1), "not_in_subgroup"));
  CHECK(contains(dmul("K-163", 1, 1, g, {"--x", "1"}, 2), "bad_input"));
  CHECK(contains(dmul("K-163", 1, 1, g, {"--recoding", "naf"}, 2), "bad_input"));
  CHECK(contains(dmul("K-163", 1, 1, g, {"--recoding", "tjsf"}, 2), "unsupported"));
  CHECK(contains(dmul("K-163", 1, 1, g, {"--recoding", "wtnaf", "--bus"}, 2), "unsupported"));
  CHECK(contains(dmul("K-233", 1, 1, g, {"--arch", "paper"}, 2), "unsupported"));
  CHECK(contains(dmul("P-256", 1, 1, g, {"--recoding", "jtdfe"}, 2), "unsupported"));
}

TEST_CASE("pksim dmul-mean reports the sample of the recoding that it is given") {
  const auto recoding = GENERATE(sim::Recoding::jtdfe, sim::Recoding::tjsf);
  const auto sample =
      sample_koblitz(golden::binary_curve("K-163"), sim::Profile::paper, recoding, 2);
  const auto finished = tb::pksim({"dmul-mean", "--curve", "K-163", "--arch", "paper", "--count",
                                   "2", "--recoding", name(recoding)});

  CHECK(sample.mean_cycles == (sample.least_cycles + sample.most_cycles + 1) / 2);
  CHECK(finished.exit_code == 0);
  CHECK(contains(finished.out, "mean_cycles = " + std::to_string(sample.mean_cycles)));
  CHECK(contains(finished.out, "core_cycles = " + std::to_string(*sample.mean_core_cycles)));
}

TEST_CASE("pksim dmul-mean refuses what it cannot run") {
  const auto [curve, option, value] = GENERATE(table<std::string, std::string, std::string>({
      {"B-163", "--arch", "paper"},
      {"K-163", "--arch", "golden"},
      {"K-163", "--recoding", "naf"},
      {"K-163", "--count", "0"},
  }));
  const auto finished = tb::pksim({"dmul-mean", "--curve", curve, option, value});
  CAPTURE(finished.err);
  CHECK(finished.exit_code == 2);
  CHECK(contains(finished.err, value));
}
