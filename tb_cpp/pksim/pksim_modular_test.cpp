// pksim montmul and pksim modexp, as a user runs them.
#include <filesystem>
#include <nlohmann/json.hpp>

#include "golden/modular.h"
#include "sim/base/files.h"
#include "sim/base/text.h"
#include "tb_cpp/support/modular_support.h"
#include "tb_cpp/support/process.h"
#include "tb_cpp/support/support.h"

using golden::Int;
using nlohmann::json;
using sim::Profile;
using sim::to_hex;
using Words = std::vector<std::string>;

namespace {

Words montmul(const Int& a, const Int& b, const Int& m) {
  return {"montmul", "--a", to_hex(a), "--b", to_hex(b), "--mod", to_hex(m)};
}

Words modexp(const Int& base, const Int& exponent, const Int& m, const Words& more = {}) {
  Words words{"modexp", "--base", to_hex(base), "--exp", to_hex(exponent), "--mod", to_hex(m)};
  words.insert(words.end(), more.begin(), more.end());
  return words;
}

json answer(Profile profile, Words words, int exit_code = 0) {
  words.insert(words.end(), {"--arch", name(profile), "--json"});
  const tb::Finished finished = tb::pksim(words);
  INFO(name(profile) << ": " << finished.out << finished.err);
  CHECK(finished.exit_code == exit_code);
  return json::parse(finished.out);
}

Int result_of(const json& object) { return Int{object.at("result").get<std::string>(), 16}; }

void check_refusal(Profile profile, const Words& words, const std::string& status,
                   const std::string& cause) {
  const json refusal = answer(profile, words, status == "bad_input" ? 2 : 1);
  INFO(name(profile) << ": " << refusal.dump());
  CHECK(refusal.at("status") == status);
  CHECK(tb::contains(refusal.value("message", ""), cause));
  CHECK_FALSE(refusal.contains("result"));
}

}  // namespace

TEST_CASE("pksim montmul gives the product, its R and its cycles") {
  const Profile profile = GENERATE(from_range(tb::modular_profiles));
  const Int m = tb::random_modulus(1024), a = tb::random_below(m), b = tb::random_below(m);
  const json reply = answer(profile, montmul(a, b, m));
  INFO(name(profile) << ": " << reply.dump());

  CHECK(reply.at("status") == "ok");
  CHECK(result_of(reply) % m == golden::montgomery_product(a, b, m, reply.at("r_bits")));
  CHECK(result_of(reply) < m * (profile == Profile::paper ? 2 : 1));
  CHECK(reply.contains("cycles") == (profile != Profile::golden));
  CHECK(reply.contains("interval") == (profile == Profile::paper));
}

TEST_CASE("pksim runs a full-length modulus on a paper array one word longer") {
  const auto size = GENERATE(table<int, int>(
      {{510, 32}, {512, 33}, {1022, 64}, {1024, 65}, {2046, 128}, {2048, 129}, {4096, 257}}));
  const Int m = golden::power_of_two(std::get<0>(size)) - 1;
  const int words = std::get<1>(size);
  const json reply = answer(Profile::paper, montmul(2 * m - 1, 2 * m - 1, m));
  CHECK(result_of(reply) % m == golden::montgomery_product(m - 1, m - 1, m, 16 * words));
  CHECK(reply.at("r_bits") == 16 * words);
  CHECK(reply.at("interval") == 3 * words + 2);
  CHECK(reply.at("cycles") == 4 * words + 4);
}

TEST_CASE("pksim modexp hides the exponent's value unless told otherwise") {
  const Profile profile = GENERATE(from_range(tb::modular_profiles));
  const Int m = tb::random_modulus(256), base = tb::random_below(m), secret = tb::random_below(m);
  const json full = answer(profile, modexp(base, secret, m));
  const json hidden = answer(profile, modexp(base, 17, m));
  const json stated = answer(profile, modexp(base, 17, m, {"--exp-bits", "64"}));
  const json open = answer(profile, modexp(base, 17, m, {"--public"}));
  INFO(name(profile));

  CHECK(result_of(full) == golden::modular_power(base, secret, m));
  for (const json& reply : {hidden, stated, open}) {
    CHECK(result_of(reply) == golden::modular_power(base, 17, m));
  }
  if (profile == Profile::golden) {
    CHECK_FALSE(full.contains("cycles"));
  } else {
    CHECK(hidden.at("cycles") == full.at("cycles"));
    CHECK(stated.at("cycles") < hidden.at("cycles"));
    CHECK(open.at("cycles") < stated.at("cycles"));
  }
}

TEST_CASE("pksim modexp reads hex as OpenSSL prints it, and answers in plain text") {
  const Profile profile = GENERATE(from_range(tb::modular_profiles));
  const auto finished = tb::pksim({"modexp", "--base", "0X0A", "--exp", "00:03", "--mod",
                                   "    00:01:\n    0F", "--arch", name(profile)});
  CHECK(finished.exit_code == 0);
  CHECK(finished.out.starts_with("result = bb\n"));  // 1000 mod 271 = 187
  CHECK(answer(profile, modexp(0, 0, 3)).at("result") == "1");
  CHECK(answer(profile, modexp(3, 2, 9)).at("result") == "0");
}

TEST_CASE("pksim montmul and modexp name the cause of each refusal") {
  const Profile profile = GENERATE(from_range(tb::modular_profiles));
  const Int big = golden::power_of_two(4096);
  const auto check_modulus = [&](const Int& m, const char* status, const char* cause) {
    check_refusal(profile, montmul(0, 0, m), status, cause);
    check_refusal(profile, modexp(0, 1, m), status, cause);
  };
  check_modulus(0, "bad_modulus", "--mod is 0");
  check_modulus(1, "bad_modulus", "--mod is 1");
  check_modulus(100, "bad_modulus", "--mod is even");
  check_modulus(big + 1, "out_of_range", "--mod has 4097 bits, and the limit is 4096");

  const Int bound = profile == Profile::paper ? 202 : 101;
  check_refusal(profile, montmul(bound, 1, 101), "out_of_range", "--a is not below");
  check_refusal(profile, montmul(bound - 1, bound, 101), "out_of_range", "--b is not below");
  check_refusal(profile, montmul(1, big * big, 101), "out_of_range", "--b is not below");
  check_refusal(profile, modexp(101, 1, 101), "out_of_range", "--base is not below");
  check_refusal(profile, modexp(2, big, 101), "out_of_range", "--exp has 4097 bits");
  check_refusal(profile, modexp(2, 256, 101, {"--exp-bits", "8"}), "out_of_range",
                "--exp has 9 bits, and the limit is 8");
  check_refusal(profile, modexp(2, 1, 101, {"--exp-bits", "4097"}), "out_of_range", "--exp-bits");

  check_refusal(profile, modexp(2, 1, 101, {"--exp-bits", "0"}), "bad_input", "--exp-bits");
  check_refusal(profile, modexp(2, 1, 101, {"--exp-bits", "8", "--public"}), "bad_input",
                "--public");
  check_refusal(profile, modexp(-2, 1, 101), "bad_input", "--base");
  check_refusal(profile, {"montmul", "--a", "1", "--b", "xyz", "--mod", "3"}, "bad_input", "--b");
  check_refusal(profile, {"montmul", "--a", "1", "--b", "1"}, "bad_input", "--mod");
}

TEST_CASE("pksim modexp writes a waveform") {
  const Profile profile = GENERATE(from_range(tb::modular_profiles));
  const tb::TempDir folder;
  const std::string wave = folder / "power.vcd";
  const bool runs_rtl = profile != Profile::golden;
  answer(profile, modexp(2, 3, 11, {"--wave", wave}), runs_rtl ? 0 : 2);
  REQUIRE(std::filesystem::exists(wave) == runs_rtl);
  if (runs_rtl) CHECK(tb::contains(sim::read_file(wave), "rsp_valid"));
}
