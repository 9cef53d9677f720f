// The study's experiment, and `pksim study`.
#include <nlohmann/json.hpp>
#include <set>

#include "sim/studies/study.h"
#include "tb_cpp/support/process.h"
#include "tb_cpp/support/support.h"

using golden::Int;
using nlohmann::json;

namespace {

json study(std::vector<std::string> options) {
  options.insert(options.begin(), {"study", "--json"});
  const tb::Finished finished = tb::pksim(options);
  REQUIRE(finished.exit_code == 0);
  return json::parse(finished.out);
}

}  // namespace

TEST_CASE("the study's scalars cover the upper half below n") {
  sim::study::Scalars scalars{11, static_cast<unsigned>(tb::seed())};
  std::set<Int> seen;
  for (int round = 0; round < 200; ++round) seen.insert(scalars.next());
  CHECK(seen == std::set<Int>{6, 7, 8, 9, 10});
}

TEST_CASE("the study counts a product that differs from OpenSSL's") {
  golden::PrimeCurve curve = golden::prime_curve("P-224");
  curve.generator = curve.negate(curve.generator);
  int steps = 0;
  const auto comparison = sim::study::compare(curve, {.count = 2}, [&] { ++steps; });

  CHECK(steps == 2);
  REQUIRE(comparison.results.size() == 15);
  for (const auto& result : comparison.results) CHECK(result.mismatches == 2);
}

TEST_CASE("pksim study has one result for each curve, coordinate system and method") {
  const json report = study({"--count", "2"});
  std::set<std::string> rows;
  for (const json& result : report.at("results")) {
    rows.insert(result.at("curve").dump() + result.at("coordinates").dump() +
                result.at("method").dump());
    CHECK(result.at("mismatches") == 0);
    CHECK(result.at("seconds").is_number_float());
    CHECK(result.at("openssl_seconds").is_number_float());
  }
  CHECK(report.at("results").size() == 75);
  CHECK(rows.size() == 75);
  CHECK(report.at("count") == 2);
}

TEST_CASE("pksim study counts the operations of its seeded scalars") {
  const unsigned seed = tb::random_int(1, 1000000);
  const json results = study({"--curve", "secp192r1", "--count", "3", "--seed",
                              std::to_string(seed), "--width", "1", "--formulas", "paper"})
                           .at("results");

  sim::study::Scalars scalars{golden::prime_curve("P-192").order, seed};
  size_t doublings = 0, additions = 0;
  for (int round = 0; round < 3; ++round) {
    const Int k = scalars.next();
    doublings += golden::bit_length(k) - 1;
    additions += mpz_popcount(k.get_mpz_t()) - 1;
  }
  REQUIRE(results.size() == 15);
  CHECK(results[0].at("coordinates") == "affine");
  CHECK(results[0].at("inversions") == doublings + additions);
  // A window of one bit is the binary method.
  for (const json& result : {results[6], results[8]}) {
    CHECK(result.at("coordinates") == "jacobian");
    CHECK(result.at("products") == 4 * doublings + 12 * additions + 9);
    CHECK(result.at("squarings") == 6 * doublings + 4 * additions + 3);
    CHECK(result.at("inversions") == 3);
  }
}

TEST_CASE("pksim study prints a table") {
  const auto finished =
      tb::pksim({"study", "--curve", "brainpoolP160r1", "--count", "1", "--arch", "golden"});
  CHECK(finished.exit_code == 0);
  for (const char* part :
       {"time_us", "brainpoolP160r1 modified_jacobian window", "brainpoolP160r1 openssl", "best"}) {
    CHECK(tb::contains(finished.out, part));
  }
}

TEST_CASE("pksim study names what it refuses") {
  const auto& [option, value, status, cause] =
      GENERATE(table<std::string, std::string, std::string, std::string>(
          {{"--curve", "B-163", "unsupported", "B-163 is binary"},
           {"--curve", "P-255", "unsupported", "unknown curve"},
           {"--arch", "fast", "unsupported", "software"},
           {"--count", "0", "bad_input", "--count"},
           {"--count", "99999999999", "bad_input", "--count"},
           {"--seed", "x", "bad_input", "--seed"},
           {"--width", "0", "bad_input", "--width"},
           {"--width", "17", "bad_input", "at most 16"},
           {"--width", "4294967295", "bad_input", "at most 16"},
           {"--formulas", "best", "bad_input", "tuned or paper"}}));
  const auto finished = tb::pksim({"study", "--json", option, value});
  const json report = json::parse(finished.out);

  CHECK(finished.exit_code == 2);
  CHECK(report.at("status") == status);
  CHECK(tb::contains(report.at("message"), cause));
}
