// `pksim vectors` and the CAVP reader, on files in NIST's layout that OpenSSL's results fill.
#include <filesystem>
#include <nlohmann/json.hpp>
#include <set>

#include "golden/binary_curve.h"
#include "sim/base/curve.h"
#include "sim/base/text.h"
#include "sim/openssl/oracle.h"
#include "sim/vectors/cavp_reader.h"
#include "tb_cpp/support/process.h"
#include "tb_cpp/support/support.h"

using golden::Int;
using golden::Point;
using nlohmann::json;
using tb::replaced;

namespace {

// One section of each kind, for one curve.
class Sections {
 public:
  explicit Sections(const std::string& name)
      : curve_{golden::binary_curve(name)}, oracle_{curve_} {}

  std::string key_pairs() const {
    std::string text = heading() + "[B.4.2 Key Pair Generation by Testing Candidates]\nN = 2\n\n";
    for (int i = 0; i < 2; ++i) {
      const Int d = secret();
      text += field("d", d) + point("Q", public_key(d)) + "\n";
    }
    return text;
  }

  std::string validations() const {
    const Point q = public_key(secret());
    const Point wide{q.x + golden::power_of_two(curve_.bits()), q.y};
    return heading() + point("Q", q) + "Result = P (0 )\n\n" +  //
           point("Q", wide) + "Result = F (1 - Q_x or Q_y out of range)\n\n" +
           point("Q", {q.x, q.y ^ 1}) + "Result = F (2 - Point not on curve)\n\n";
  }

  std::string shared_secrets() const {
    const Int d = secret();
    const Point peer = public_key(secret());
    return heading() + "COUNT = 0\n" + point("QCAVS", peer) + field("dIUT", d) +
           point("QIUT", public_key(d)) +
           field("ZIUT", oracle_.multiply(d * curve_.cofactor, peer).x) + "\n";
  }

  std::string outside_subgroup(const std::string& result) const {
    return heading() + point("Q", oracle_.add(curve_.generator, curve_.point_of_order_two())) +
           "Result = " + result + "\n";
  }

 private:
  std::string heading() const { return "[" + curve_.name + "]\n\n"; }
  Int secret() const { return tb::random_below(curve_.order); }
  Point public_key(const Int& d) const { return oracle_.multiply(d, curve_.generator); }
  std::string field(const std::string& name, const Int& value) const {
    return name + " = " + sim::to_hex(value, curve_.bits()) + "\n";
  }
  std::string point(const std::string& name, const Point& p) const {
    return field(name + "x", p.x) + field(name + "y", p.y);
  }

  const golden::BinaryCurve& curve_;
  sim::Oracle oracle_;
};

// Six records.
std::string all_kinds(const std::string& curve) {
  const Sections sections{curve};
  return "# CAVS 11.0\n\n" + sections.key_pairs() + sections.validations() +
         sections.shared_secrets();
}

tb::Finished run(const std::string& text, std::vector<std::string> options = {}) {
  const tb::TempDir dir;
  options.insert(options.begin(), {"vectors", dir.write("file.rsp", text)});
  return tb::pksim(options);
}

json run_json(const std::string& text, int exit_code, std::vector<std::string> options = {}) {
  options.emplace_back("--json");
  const auto finished = run(text, options);
  CAPTURE(finished.out);
  CHECK(finished.exit_code == exit_code);
  return json::parse(finished.out);
}

}  // namespace

TEST_CASE("pksim vectors passes each kind of record, and counts what it leaves out") {
  const std::string text = all_kinds("B-163") + all_kinds("K-233");

  CHECK(tb::contains(run(text).out, "12 passed, 0 failed, 0 skipped\n"));
  CHECK(run_json(text, 0, {"--arch", "golden", "--jobs", "1"})["passed"] == 12);
  CHECK(run_json(text, 0, {"--curve", "sect233k1"})["passed"] == 6);

  const json limited = run_json(text, 0, {"--limit", "1"});
  CHECK(limited["passed"] == 6);
  CHECK(limited["not_selected"] == 6);

  const json paper = run_json(text, 0, {"--arch", "paper"});
  CHECK(paper["passed"] == 6);
  CHECK(paper["skipped"] == 6);
  CHECK(paper["skip_reasons"] == json{{"the paper profile has no k·P on K-233", 6}});

  CHECK(run_json(text, 2, {"--curve", "B-409"})["message"] == "no record ran");
  CHECK(run_json(text, 2, {"--limit", "0"})["status"] == "bad_input");
}

TEST_CASE("a file with one digit changed fails, and shows the record and both values") {
  const Sections sections{"K-163"};
  const std::string name =
      GENERATE("d", "Qx", "Qy", "QCAVSx", "QCAVSy", "dIUT", "QIUTx", "QIUTy", "ZIUT");
  std::string text = sections.key_pairs() + sections.shared_secrets();
  const size_t start = text.find("\n" + name + " = ") + 1;
  text[start + 20] = text[start + 20] == '0' ? '1' : '0';

  const auto finished = run(text);

  CAPTURE(name, finished.out);
  CHECK(finished.exit_code == 1);
  CHECK(tb::contains(finished.out, text.substr(start, text.find('\n', start) - start)));
  CHECK(tb::contains(finished.out, " expected: "));
  CHECK(tb::contains(finished.out, " ours: "));
  CHECK(tb::contains(finished.out, "2 passed, 1 failed"));
}

TEST_CASE("a validation record needs the right reason, and the right subgroup") {
  const Sections sections{"B-163"};
  const std::string text = sections.validations();
  const std::string range = "Q_x or Q_y out of range", curve = "Point not on curve";
  CHECK(run_json(replaced(text, range, curve), 1)["failures"][0]["ours"] == "out_of_range");
  CHECK(run_json(replaced(text, curve, range), 1)["failures"][0]["ours"] == "not_on_curve");
  const std::string added = "Added PT of order 2";
  CHECK(run_json(replaced(text, range, added), 1)["failed"] == 1);
  CHECK(run_json(replaced(Sections{"K-163"}.validations(), curve, added), 1)["failed"] == 1);
  CHECK(run_json(replaced(text, curve, added), 0)["passed"] == 3);  // as NIST's are on B curves
  // FIPS 186-2 has other numbers for the reasons.
  CHECK(run_json(replaced(text, "F (2", "F (1") +
                     sections.outside_subgroup("F (2 - Added PT of order 2)"),
                 0)["passed"] == 4);
  CHECK(run_json(replaced(text, "P (0 )", "P (1 )"), 1)["failed"] == 1);
  CHECK(run_json(sections.outside_subgroup("P (0 )"), 1)["failures"][0]["ours"] ==
        "not_in_subgroup");
  CHECK(run_json(sections.outside_subgroup("F"), 0)["passed"] == 1);
}

TEST_CASE("line ends, a byte-order mark, letter case and blank lines make no difference") {
  const std::string text = all_kinds("B-163");
  std::string upper = text, utf16 = "\xff\xfe";
  for (char& c : upper) c = static_cast<char>(std::toupper(c));
  for (const char c : text) utf16 += std::string{c, '\0'};

  for (const std::string& variant :
       {replaced(text, "\n", "\r\n"), replaced(text, "\n", "\r"), "\xef\xbb\xbf" + text, utf16,
        upper, sim::lower_case(text), replaced(text, "\n", "\n\n \n"), replaced(text, "\n\n", "\n"),
        replaced(text, " = ", "="), replaced(text, " ", "\xc2\xa0"),
        replaced(text, "\n", " # note\n"), std::string{sim::trim(text)}}) {
    CAPTURE(variant);
    CHECK(run_json(variant, 0)["passed"] == 6);
  }
}

TEST_CASE("a file that is cut inside any record is refused with a line") {
  const Sections sections{"B-163"};
  for (const std::string& text :
       {sections.key_pairs(), sections.validations(), sections.shared_secrets()}) {
    const auto whole = sim::vectors::parse(text, "f").records;
    for (size_t length = 0; length < text.size(); ++length) {
      CAPTURE(text.substr(0, length));
      try {
        // What is accepted ends between records. A verdict without its reason is a whole value too.
        const auto records = sim::vectors::parse(text.substr(0, length), "f").records;
        const auto &last = records.back().fields.back(),
                   &right = whole.at(records.size() - 1).fields.back();
        CHECK(last.name == right.name);
        CHECK((last.value == right.value || last.value == right.value.substr(0, 1)));
      } catch (const sim::Error& error) {
        CAPTURE(error.what());
        CHECK(error.status() == sim::Status::bad_input);
        CHECK(std::string{error.what()}.starts_with("f:"));
        CHECK(std::isdigit(error.what()[2]) != 0);
      }
    }
  }
}

TEST_CASE("pksim vectors names what is wrong with a file") {
  const std::string pairs = Sections{"B-163"}.key_pairs();
  const auto message = [](const std::string& text) {
    return run_json(text, 2)["message"].get<std::string>();
  };

  CHECK(tb::contains(message(""), "file.rsp:1: the file ends without"));
  CHECK(tb::contains(message("# title\nDear reader,\n"), "file.rsp:2: expected"));
  CHECK(tb::contains(message("[ENCRYPT]\n\nCOUNT = 0\nKEY = 00\n"), "file.rsp:4: no known kind"));
  CHECK(tb::contains(message(replaced(pairs, "Qx = ", "Qx = z")), "file.rsp:7: Qx is not hex"));
  CHECK(tb::contains(message(pairs.substr(0, pairs.rfind("Qy"))), "file.rsp:11: the record"));
  CHECK(tb::contains(message(pairs.substr(0, pairs.size() - 3)), "file.rsp:12: the file is cut"));
  CHECK(
      tb::contains(run(pairs.substr(0, pairs.rfind("d = "))).err, "announces 2 records but has 1"));
  std::string blank_count = pairs;
  blank_count.insert(pairs.find("N = "), "N =\n");
  CHECK(run(blank_count).out == run(pairs).out);
  CHECK(tb::contains(tb::pksim({"vectors", "no-such-file"}).err, "cannot read no-such-file"));
  CHECK(tb::contains(tb::pksim({"vectors", "/dev/zero"}).err, "larger than 64 MiB"));
}

TEST_CASE("a folder is read with its subfolders, and what holds no known record is named") {
  namespace fs = std::filesystem;
  const tb::TempDir dir;
  const std::string pairs = Sections{"B-163"}.key_pairs();
  for (const char* folder : {"inner", ".git"}) fs::create_directory(dir / folder);
  for (const char* name : {"pairs", "inner/PAIRS.RSP", ".git/pairs"}) dir.write(name, pairs);
  const std::string set =
      R"({"vsId": 0, "algorithm": "ECDSA", "mode": "keyGen", "testGroups": [{"curve": "P-192", "tests": [{"tcId": 1)";
  const auto& p192 = sim::curve_named("P-192");
  dir.write("inner/set", set + R"(, "d": "01", "qx": ")" + sim::to_hex(p192.generator.x) +
                             R"(", "qy": ")" + sim::to_hex(p192.generator.y) + "\"}]}]}");
  const std::map<std::string, std::string> others{
      {"Readme.txt", "Example test files\n\n1. The files [sic\n"},
      {"Fields.txt", "Each record has:\nd = the private key\nQx = its x\nQy = its y\n"},
      {"KeyGen.rsp",
       "[mod = 2048]\n[Table for M-R Test = C.2]\ne = 3\np = 5\nq = b\nn = 37\nd = 7\n"},
      {"CBC.rsp", "[ENCRYPT]\nCOUNT = 0\nKEY = 00\n"},
      {"SigVer.req", "[P-192]\nMsg = 00\nQx = 1\nQy = 1\nR = 1\nS = 1\n"},
      {"archive.zip", std::string{"PK\3\4\0\0\xff\n[", 9}},
      {"empty", ""},
      {"package.json", R"({"name": "x"})"},
      {"prompt.json", set + "}]}]}"}};
  std::set<std::string> expected{".git", "broken", "huge", "loop", "pipe"};
  for (const auto& [name, contents] : others) {
    CHECK(tb::pksim({"vectors", dir.write(name, contents)}).exit_code == 2);
    expected.insert(name);
  }
  fs::create_symlink("nowhere", dir / "broken");
  fs::create_directory_symlink(".", dir / "loop");
  fs::resize_file(dir.write("huge", ""), 65 << 20);
  tb::run({"mkfifo", dir / "pipe"});

  const auto finished = tb::pksim({"vectors", dir.path(), "--json"});
  const json report = json::parse(finished.out);
  std::set<std::string> named;
  for (const json& entry : report["passed_over"])
    named.insert(fs::path{entry["file"].get<std::string>()}.filename());
  CHECK(finished.exit_code == 0);
  CHECK(report["passed"] == 5);
  CHECK(named == expected);
  CHECK(tb::contains(tb::pksim({"vectors", dir.path(), "--limit", "1"}).out,
                     "passed over " + dir / "Readme.txt: it holds no known record"));
  CHECK(tb::pksim({"vectors", dir / "inner", "--curve", "P-192"})
            .out.ends_with("1 passed, 0 failed, 0 skipped\n"));

  // A damaged file of vectors is never passed over.
  for (const std::string& damaged :
       {replaced(pairs, "Qx = ", "Qx = z"), pairs.substr(0, pairs.rfind("Qy")), set}) {
    dir.write("inner/damaged", damaged);
    const auto refused = tb::pksim({"vectors", dir.path()});
    CHECK(refused.exit_code == 2);
    CHECK(tb::contains(refused.err, "inner/damaged:"));
  }
  const tb::TempDir nothing;
  CHECK(tb::pksim({"vectors", nothing.path()}).exit_code == 2);
}
