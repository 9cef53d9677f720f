// `pksim pmul` and `pksim list`, as a user runs them.
#include <filesystem>
#include <nlohmann/json.hpp>

#include "golden/binary_curve.h"
#include "sim/base/files.h"
#include "sim/base/text.h"
#include "sim/openssl/oracle.h"
#include "tb_cpp/support/process.h"
#include "tb_cpp/support/support.h"

using golden::Int;
using nlohmann::json;
using sim::to_hex;
using Words = std::vector<std::string>;

namespace {

json pmul(Words arguments, int exit_code = 0) {
  arguments.insert(arguments.begin(), {"pmul", "--json"});
  const auto finished = tb::pksim(arguments);
  CAPTURE(arguments, finished.out, finished.err);
  CHECK(finished.exit_code == exit_code);
  return json::parse(finished.out);
}

}  // namespace

TEST_CASE("pksim pmul agrees with OpenSSL on every binary curve") {
  const auto& curve = GENERATE(from_range(golden::binary_curves()));
  const sim::Oracle oracle{curve};
  const Int k = tb::random_below(curve.order);
  const auto p = oracle.multiply(tb::random_below(curve.order), curve.generator);
  const auto expected = oracle.multiply(k, p);

  const json reply =
      pmul({"--curve", curve.name, "--k", to_hex(k), "--x", to_hex(p.x), "--y", to_hex(p.y)});

  CHECK(reply["status"] == "ok");
  CHECK(reply["infinity"] == false);
  CHECK(reply["x"] == to_hex(expected.x, curve.bits()));
  CHECK(reply["y"] == to_hex(expected.y, curve.bits()));
  CHECK(reply["cycles"] > 2 * curve.bits());
}

TEST_CASE("pksim pmul takes names and numbers as people write them") {
  const json plain = pmul({"--curve", "B-163", "--k", "1ab"});
  for (const char* curve : {"b163", "b-163", "sect163r2", "SECT163R2"}) {
    CHECK(pmul({"--curve", curve, "--k", "1ab"}) == plain);
  }
  for (const std::string& k :
       Words{"0x1AB", "01:ab", " 00:01:\n    ab\n", std::string(500, '0') + "1ab"}) {
    CHECK(pmul({"--curve", "B-163", "--k", k}) == plain);
  }

  const json paper = pmul({"--curve", "B-163", "--k", "1ab", "--arch", "PAPER"});
  const json golden = pmul({"--curve", "B-163", "--k", "1ab", "--arch", "golden"});
  CHECK(paper["y"] == plain["y"]);
  CHECK(paper["cycles"] > plain["cycles"]);
  CHECK(golden["y"] == plain["y"]);
  CHECK_FALSE(golden.contains("cycles"));

  const auto text = tb::pksim({"pmul", "--curve", "B-163", "--k", "1ab"});
  CHECK(tb::contains(text.out, "x = " + plain["x"].get<std::string>() + "\n"));
}

TEST_CASE("pksim pmul gives no coordinates at infinity") {
  const json reply = pmul({"--curve", "K-163", "--k", "0"});
  CHECK(reply["infinity"] == true);
  CHECK_FALSE(reply.contains("x"));
  CHECK_FALSE(reply.contains("y"));
}

TEST_CASE("pksim pmul names each refusal and its cause") {
  struct Row {
    Words arguments;
    int exit_code;
    std::string status, cause;
  };
  const std::string wide = to_hex(golden::power_of_two(163)), huge(300, 'f');
  const std::vector<Row> rows{
      {{"--curve", "B-163", "--k", wide}, 1, "out_of_range", "--k has 164 bits"},
      {{"--curve", "B-163", "--k", huge}, 1, "out_of_range", "--k has 1200 bits"},
      {{"--curve", "B-163", "--k", "1", "--x", "1", "--y", wide}, 1, "out_of_range", "--y"},
      {{"--curve", "B-163", "--k", "1", "--x", huge, "--y", "1"}, 1, "out_of_range", "--x"},
      {{"--curve", "B-163", "--k", "1", "--x", "0", "--y", "0"}, 1, "not_on_curve", "B-163"},
      {{"--curve", "B-163", "--k", "1", "--x", "1"}, 2, "bad_input", "--y"},
      {{"--curve", "B-163", "--k", "12g"}, 2, "bad_input", "'g'"},
      {{"--curve", "B-163", "--k", "-5"}, 2, "bad_input", "--k"},
      {{"--curve", "B-163", "--k", "0x"}, 2, "bad_input", "--k"},
      {{"--curve", "B-163"}, 2, "bad_input", "--k"},
      {{"--curve", "B-163", "--k", "1", "--frobnicate"}, 2, "bad_input", "--frobnicate"},
      {{"--curve", "B-164", "--k", "1"}, 2, "unsupported", "B-164"},
  };
  for (const char* arch : {"fast", "paper", "golden"}) {
    for (Row row : rows) {
      row.arguments.insert(row.arguments.end(), {"--arch", arch});
      const json reply = pmul(row.arguments, row.exit_code);
      CAPTURE(reply.dump());
      CHECK(reply["status"] == row.status);
      CHECK(tb::contains(reply["message"], row.cause));
    }
  }
  CHECK(pmul({"--curve", "B-233", "--k", "1", "--arch", "paper"}, 2)["status"] == "unsupported");
  CHECK(pmul({"--curve", "B-163", "--k", "1", "--arch", "quick"}, 2)["status"] == "bad_input");
}

TEST_CASE("pksim pmul writes a whole waveform or none") {
  const tb::TempDir dir;
  const json reply = pmul({"--curve", "B-163", "--k", "5", "--wave", dir / "run.vcd"});

  const std::string wave = sim::read_file(dir / "run.vcd");
  CHECK(tb::contains(wave, "$enddefinitions"));
  CHECK(tb::contains(wave, " rsp_valid "));
  CHECK(tb::contains(wave, "\n#" + std::to_string(reply["cycles"].get<int>() * 10'000) + "\n"));
  CHECK(tb::contains(wave, Int{reply["x"].get<std::string>(), 16}.get_str(2)));

  CHECK(pmul({"--curve", "B-163", "--k", "5", "--wave", dir / "no/such.vcd"}, 2)["status"] ==
        "bad_input");
  pmul({"--curve", "B-163", "--k", "5", "--arch", "golden", "--wave", dir / "golden.vcd"}, 2);
  pmul({"--curve", "B-163", "--k", "5", "--wave", "/dev/full"}, 2);
  CHECK(std::distance(std::filesystem::directory_iterator{dir.path()}, {}) == 1);
}

TEST_CASE("pksim list shows which profiles serve a curve") {
  const json list = json::parse(tb::pksim({"list", "--json"}).out);
  std::map<std::string, json> profiles;
  for (const json& curve : list["curves"]) profiles[curve["name"]] = curve["pmul"];

  CHECK(profiles.at("B-571") == json{"paper", "fast", "lean", "golden"});
  CHECK(profiles.at("K-233") == json{"fast", "lean", "golden"});
  CHECK(list["modular"]["max_bits"] == 4096);
}
