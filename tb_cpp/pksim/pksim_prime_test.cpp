// pksim on the prime curves, on every profile that serves them.
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "golden/prime_curve.h"
#include "sim/base/curve.h"
#include "sim/base/text.h"
#include "sim/openssl/oracle.h"
#include "tb_cpp/support/process.h"
#include "tb_cpp/support/support.h"

using golden::Int;
using golden::Point;
using nlohmann::json;
using sim::to_hex;

namespace {

const std::vector<std::string> profiles{"golden", "fast", "lean"};

// The answer without its cycles, which only RTL reports.
json run(const std::string& profile, std::vector<std::string> words, int exit_code = 0) {
  words.insert(words.end(), {"--arch", profile, "--json"});
  const tb::Finished finished = tb::pksim(words);
  CHECK(finished.exit_code == exit_code);
  json answer = json::parse(finished.out);
  if (answer.contains("infinity")) CHECK(answer.erase("cycles") == (profile == "golden" ? 0U : 1U));
  return answer;
}

json answer_of(const golden::Curve& curve, const Point& p) {
  return {{"status", "ok"},
          {"infinity", false},
          {"x", to_hex(p.x, curve.bits())},
          {"y", to_hex(p.y, curve.bits())}};
}

json pmul(const std::string& profile, const golden::Curve& curve, const Int& k, const Point& p,
          int exit_code = 0) {
  return run(
      profile,
      {"pmul", "--curve", curve.name, "--k", to_hex(k), "--x", to_hex(p.x), "--y", to_hex(p.y)},
      exit_code);
}

// A file of each kind, with five records on each curve between them. The answers are OpenSSL's, but
// an `error` of 1 spoils one record of each kind.
std::vector<std::string> cavp_files(const tb::TempDir& directory, int error) {
  std::string key_pairs, validations, secrets;
  for (const auto& curve : golden::prime_curves()) {
    const sim::Oracle oracle{curve};
    const Int k = tb::random_below(curve.order - 1) + 1;
    const Point q = oracle.multiply(k, curve.generator);
    const std::string d = to_hex(k), x = to_hex(q.x), y = to_hex(q.y);
    const std::string given_y = to_hex(q.y ^ error);

    key_pairs += fmt::format("[{}]\n\nd = {}\nQx = {}\nQy = {}\n\n", curve.name, d, x, given_y);
    validations += fmt::format(
        "[{}]\n\nQx = {}\nQy = {}\nResult = P (0 )\n\n"
        "Qx = {}\nQy = {}\nResult = F (1 - Q_x or Q_y out of range)\n\n"
        "Qx = 0\nQy = 0\nResult = F (2 - Point not on curve)\n\n",
        curve.name, x, given_y, to_hex(q.x + curve.p), y);
    secrets += fmt::format(
        "[{0}]\n\nQCAVSx = {2}\nQCAVSy = {3}\ndIUT = {1}\nQIUTx = {2}\nQIUTy = {3}\nZIUT = {4}\n\n",
        curve.name, d, x, y, to_hex(oracle.multiply(k, q).x ^ error));
  }
  return {directory.write("KeyPair.rsp", key_pairs), directory.write("PKV.rsp", validations),
          directory.write("KAS.txt", secrets)};
}

}  // namespace

TEST_CASE("prime curves go by their NIST, SEC and OpenSSL names, in either case") {
  for (const char* name : {"P-256", "p256", "SECP256R1", "prime256v1"}) {
    CHECK(sim::find_curve(name) == &golden::prime_curve("P-256"));
  }
  CHECK(sim::find_curve("brainpoolp384R1") == &golden::prime_curve("brainpoolP384r1"));
  CHECK(sim::find_curve("brainpoolP384t1") == nullptr);
}

TEST_CASE("pksim pmul multiplies on every prime curve as OpenSSL does") {
  const auto& curve = GENERATE(from_range(golden::prime_curves()));
  const std::string profile = GENERATE(from_range(profiles));
  CAPTURE(curve.name, profile);
  const sim::Oracle oracle{curve};
  const Point p = oracle.multiply(tb::random_below(curve.order), curve.generator);

  for (const Int& k :
       {tb::random_below(curve.order), Int{golden::power_of_two(curve.bits()) - 1}}) {
    CHECK(pmul(profile, curve, k, p) == answer_of(curve, oracle.multiply(k, p)));
  }
  CHECK(pmul(profile, curve, curve.order, p) == json{{"status", "ok"}, {"infinity", true}});
}

TEST_CASE("pksim dmul multiplies and adds on every prime curve as OpenSSL does") {
  const auto& curve = GENERATE(from_range(golden::prime_curves()));
  const std::string profile = GENERATE(from_range(profiles));
  CAPTURE(curve.name, profile);
  const sim::Oracle oracle{curve};
  const Point q = oracle.multiply(tb::random_below(curve.order), curve.generator);
  const Int k = tb::random_below(curve.order), l = tb::random_below(curve.order);

  CHECK(run(profile, {"dmul", "--curve", curve.name, "--k", to_hex(k), "--l", to_hex(l), "--qx",
                      to_hex(q.x), "--qy", to_hex(q.y)}) ==
        answer_of(curve, oracle.add(oracle.multiply(k, curve.generator), oracle.multiply(l, q))));
}

TEST_CASE("pksim pmul refuses bad operands on a prime curve") {
  const auto& curve = golden::prime_curve("P-521");
  const Point& g = curve.generator;
  const std::string profile = GENERATE(from_range(profiles));

  CHECK(pmul(profile, curve, golden::power_of_two(521), g, 1).at("status") == "out_of_range");
  // p is no longer than a coordinate, and x + p satisfies the equation.
  CHECK(pmul(profile, curve, 1, {g.x, curve.p}, 1).at("status") == "out_of_range");
  CHECK(pmul(profile, curve, 1, {g.x + curve.p, g.y}, 1).at("status") == "out_of_range");
  CHECK(pmul(profile, curve, 1, {g.x, g.y + 1}, 1).at("status") == "not_on_curve");
  CHECK(pmul(profile, curve, 1, {0, 0}, 1).at("status") == "not_on_curve");
}

TEST_CASE("pksim vectors runs key pairs, validations and ECDH on every prime curve") {
  using Row = std::pair<std::string, int>;
  const auto [profile, error] = GENERATE(Row{"golden", 0}, Row{"golden", 1}, Row{"fast", 0});
  const tb::TempDir directory;
  std::vector<std::string> words = cavp_files(directory, error);
  words.insert(words.begin(), "vectors");
  const json report = run(profile, words, error);

  const size_t curves = golden::prime_curves().size();
  CHECK(report.at("passed") == curves * (5 - 3 * error));
  CHECK(report.at("failed") == curves * 3 * error);
  CHECK(report.at("skipped") == 0);
}
