// `make bench`: its arithmetic, its rewriting of the manual, and the manual's cycle counts.
#include <algorithm>
#include <filesystem>
#include <map>

#include "sim/base/files.h"
#include "sim/engines/ladder.h"
#include "synth/bench/calls.h"
#include "synth/bench/koblitz_paper.h"
#include "synth/bench/manual.h"
#include "synth/bench/openssl_time.h"
#include "synth/bench/plot.h"
#include "synth/bench/routed.h"
#include "synth/bench/summary.h"
#include "tb_cpp/support/process.h"
#include "tb_cpp/support/support.h"

namespace {

using tb::contains;

bench::Measurement row(const std::string& config, const std::string& operation,
                       std::uint64_t cycles, int delay_ps, int luts, int dsps = 0) {
  synth::Result result;
  result.config.mapping = "flat";
  result.yosys = "Yosys 1.0";
  result.area = {luts, 7, dsps, 1.5, {}};
  result.timing.paths = {{delay_ps / 4, "c_q", "d_q", {}}};
  result.timing.wired_paths = {{delay_ps, "a_q", "b_q", {}}};
  return {{config, operation, {}}, cycles, result};
}

std::vector<bench::Measurement> toy_rows() {
  return {row("toy-paper-8", "add", 2000, 4000, 1000), row("toy-fast-8", "add", 1000, 2000, 8000),
          row("toy-fast-8", "mul", 1234567, 2000, 8000), row("toy-fast-16", "add", 10, 1000, 50)};
}

std::optional<double> host(const std::string& /*operation*/) { return 70.0; }

std::string without_spaces(std::string text) {
  std::erase(text, ' ');
  return text;
}

std::vector<std::string> stale_rows(const std::string& markdown, const bench::Suite& benchmarks) {
  std::vector<std::string> stale;
  std::map<std::string, std::string> measured;
  for (const auto& documented : bench::documented_cycles(markdown)) {
    const auto found = std::find_if(benchmarks.begin(), benchmarks.end(), [&](const auto& entry) {
      return entry.config == documented.config && entry.operation == documented.operation;
    });
    std::string& cycles = measured[documented.config + documented.operation];
    if (cycles.empty()) cycles = found == benchmarks.end() ? "no" : std::to_string(found->cycles());
    if (cycles != std::to_string(documented.cycles)) {
      stale.push_back(documented.config + ", " + documented.operation + ": " + cycles + " cycles");
    }
  }
  return stale;
}

}  // namespace

TEST_CASE("a row has its time, its area × time, and its gains over paper of the same size") {
  const auto table = without_spaces(bench::table(toy_rows()));

  CHECK(contains(table,
                 "|toy-paper-8|add|flat|2,000|1.000|4.000|8.00|1.00|1,000|7|0|1.5|8.00|1.00|\n"));
  CHECK(contains(table,
                 "|toy-fast-8|add|flat|1,000|0.500|2.000|2.00|4.00|8,000|7|0|1.5|16.0|0.50|\n"));
  CHECK(contains(table,
                 "|toy-fast-8|mul|flat|1,234,567|0.500|2.000|2,469||8,000|7|0|1.5|19,753||\n"));
  CHECK(contains(table, "|toy-fast-16|add|flat|10|0.250|1.000|0.0100||50|7|0|1.5|0.000500||\n"));
}

TEST_CASE("a configuration's name gives its engine, its profile and its baseline") {
  const bench::Benchmark variant{"toy-paper-other-163", "add", {}};
  CHECK(variant.engine() == "toy");
  CHECK(variant.profile() == "paper-other");
  CHECK(variant.baseline() == "toy-paper-163");

  for (const auto* name : {"toy", "arty-a7", "toy-163", "toy-fast-", "toy-fast-163-b"}) {
    CHECK_THROWS(bench::Benchmark{name, "add", {}}.engine());
  }
}

TEST_CASE("an engine with DSPs also gets DSPs × time") {
  const auto table = without_spaces(bench::table({row("toy-paper-8", "add", 500000, 4000, 1, 30),
                                                  row("toy-lean-8", "add", 500000, 2000, 1, 6)}));

  CHECK(contains(table, "|DSP·ms|Gain|\n"));
  CHECK(contains(table, "|60.0|1.00|\n"));
  CHECK(contains(table, "|6.00|10.00|\n"));
}

TEST_CASE("publishing rewrites one section, and its cycles can be read back") {
  const tb::TempDir root;
  std::filesystem::create_directory(root / "docs");
  const std::string before = "# Toy\n<!-- bench other -->\nkept\n<!-- end bench -->\n";
  const std::string after = "<!-- end bench -->\nThe end.\n";
  const auto page = root.write(GENERATE("docs/toy.md", "README.md"),
                               before + "<!-- bench toy -->\nstale\n" + after);
  const auto tables = bench::table(toy_rows()) + "\n" + bench::diagnosis(toy_rows());

  CHECK(bench::publish("toy", tables, root.path()) == page);

  const auto text = sim::read_file(page);
  CHECK(text.starts_with(before));
  CHECK(text.ends_with(after));
  CHECK_FALSE(contains(text, "stale"));

  const auto documented = bench::documented_cycles(text);
  REQUIRE(documented.size() == 4);
  CHECK(documented[2].config == "toy-fast-8");
  CHECK(documented[2].operation == "mul");
  CHECK(documented[2].cycles == 1234567);

  bench::publish("toy", tables, root.path());
  CHECK(sim::read_file(page) == text);
}

TEST_CASE("a page without both markers is left alone") {
  const std::string text =
      GENERATE("# Toy\n", "Put it between `<!-- bench toy -->` and `<!-- end bench -->`.\n",
               "<!-- bench toy -->\nprose\n",
               "<!-- bench toy -->\nprose\n<!-- bench other -->\n<!-- end bench -->\n");
  const tb::TempDir root;
  std::filesystem::create_directory(root / "docs");
  const auto page = root.write("docs/toy.md", text);

  CHECK_THROWS(bench::publish("toy", "new", root.path()));

  CHECK(sim::read_file(page) == text);
}

TEST_CASE("the summaries pick the fastest configuration, and the fastest that fits") {
  const std::vector rows{row("ladder-paper-163", "B-163 k·P", 1000, 5000, 30000),
                         row("ladder-fast-163", "B-163 k·P", 250, 4000, 44381),
                         row("ladder-lean-163", "B-163 k·P", 1000, 2000, 44380)};

  CHECK(contains(without_spaces(bench::headline_table(rows, host)),
                 "|B-163k·P|ladder-fast-163|250|1.00|70.0|44,381|0|5.00|ladder-paper-163|\n"));
  CHECK(without_spaces(bench::parts_table(rows, host))
            .ends_with("-:|\n|B-163k·P|XC7A100T|ladder-lean-163|1,000|2.00|500,000|70.0|14,300|\n"
                       "|B-163k·P|XC7A200T,XC7VX690T|ladder-fast-163|250|1.00|1,000,000|||\n"));
  CHECK(contains(without_spaces(bench::papers_table(rows)), "|1,000|1,079|5.00|\n"));
  CHECK(contains(without_spaces(bench::gains_table(rows)),
                 "|ladder-fast-163|B-163k·P|ladder-paper-163|5.00|3.38||\n"));
  CHECK(contains(without_spaces(bench::area_table(rows)),
                 "|ladder-fast-163|4.000|250|44,381|7|0|1.5|\n"));
  CHECK(bench::documented_cycles(bench::headline_table(rows, host)).at(0).cycles == 250);
}

TEST_CASE("each row's cycles stand in one of the summaries") {
  const std::vector rows{row("ladder-paper-163", "B-163 k·P", 1, 5000, 300),
                         row("ladder-fast-163", "B-163 k·P", 2, 4000, 400),
                         row("ladder-lean-163", "B-163 k·P", 30, 2000, 100),
                         row("ladder-lean-233", "B-233 k·P", 4, 2000, 200)};

  std::vector<std::uint64_t> cycles;
  for (const auto& one : bench::documented_cycles(bench::parts_table(rows, host) + "\n" +
                                                  bench::others_table(rows, host) + "\n" +
                                                  bench::papers_table(rows))) {
    cycles.push_back(one.cycles);
  }
  CHECK(cycles == std::vector<std::uint64_t>{2, 30, 4, 1});
}

TEST_CASE("a row with a partner has the slower clock, and both areas") {
  auto both = row("toy-fast-8", "add", 1000, 2000, 100, 4);
  both.partner = row("other-fast-8", "hash", 1, 3000, 50).synthesis;

  CHECK(contains(without_spaces(bench::table({both})), "|3.000|3.00||150|14|4|3|0.450|"));
}

TEST_CASE("the headline has no variant, and a rival's copies count in its area") {
  std::vector rows{row("montgomery-paper-1024", "RSA-1024 private", 2000, 4000, 100, 10),
                   row("montgomery-paper-2048", "RSA-2048 private", 8000, 4000, 200, 20),
                   row("montgomery-fast-2048", "RSA-2048 private", 1000, 2000, 200, 40),
                   row("montgomery-fast-odd-2048", "RSA-2048 private", 500, 2000, 200, 40)};
  rows[2].benchmark.rival = {"montgomery-paper-1024", "RSA-1024 private", 2};

  CHECK(contains(without_spaces(bench::headline_table(rows, host)),
                 "|montgomery-fast-2048|1,000|2.00|70.0|200|40|4.00|2×montgomery-paper-1024|\n"));
  CHECK(contains(without_spaces(bench::table(rows)),
                 "|2.00|4.00|200|7|40|1.5|0.400|4.00|0.0800|2.00|\n"));
}

TEST_CASE("the paper Koblitz unit stands beside its published figures, and may not be slower") {
  const std::vector rows{row("koblitz-paper-163", "any", 1, 2000, 1500),
                         row("koblitz-paper-tjsf-163", "any", 1, 2000, 1000)};
  const auto sample = [](uint64_t core) { return sim::KoblitzSample{0, 0, 2 * core, core}; };

  const auto table =
      without_spaces(bench::koblitz_paper_table(sample(30'000), sample(27'000), rows));
  CHECK(contains(table, "|30,000|27,000|-10.0%|36,145|32,053|-11.3%|\n"));
  CHECK(contains(table, "|60.0|54.0|-10.0%|480|419|-12.7%|\n"));
  CHECK(contains(table, "|1,000|1,500|+50.0%|9,217|13,403|+45.4%|\n"));
  CHECK_THROWS(bench::koblitz_paper_table(sample(36'146), sample(27'000), rows));
  CHECK_THROWS(bench::koblitz_paper_table(sample(30'000), sample(32'054), rows));
}

TEST_CASE("OpenSSL is timed only on the operations that it has") {
  CHECK(bench::openssl_microseconds("P-256 verify"));
  CHECK_FALSE(bench::openssl_microseconds("P-256 nonce, SHA-256"));
  CHECK_FALSE(bench::openssl_microseconds("SHA-256, 32 bytes"));
}

TEST_CASE("a routed row has its time from the routed clock rate") {
  const tb::TempDir folder;
  const bench::Suite rows{{"toy-fast-8", "add", [] { return 1000; }}};

  folder.write("toy-fast-8.txt", "2000 30 50.0\nYosys 1 and nextpnr 2\n");
  const auto table = bench::routed_table(rows, folder.path());
  CHECK(contains(without_spaces(table), "|toy-fast-8|add|50.0|20.0|2,000|30|40.0|\n"));
  CHECK(contains(table, "with Yosys 1 and nextpnr 2."));

  folder.write("toy-fast-8.txt", "2000 30\n");
  CHECK_THROWS(bench::routed_table(rows, folder.path()));
}

TEST_CASE("the meter accounts for the ladder's cycles and products") {
  const auto& curve = golden::binary_curve("B-163");
  const auto [profile, per_bit, units] = GENERATE(table<sim::Profile, uint64_t, uint64_t>(
      {{sim::Profile::paper, 6, 2}, {sim::Profile::fast, 2, 3}, {sim::Profile::lean, 6, 1}}));
  uint64_t cycles = 0;

  const sim::Usage usage = sim::meter([&, profile = profile] {
    cycles = sim::Ladder{curve, profile}.multiply(5, curve.generator).cycles.value();
  });

  CHECK(usage.cycles() == cycles - 1);  // the engine is idle in the cycle that accepts the request
  CHECK(usage.loop - 163 * per_bit <= 2);
  CHECK(usage.available == units * usage.cycles());
  CHECK(usage.busy > 6 * 163);
  CHECK(usage.busy < usage.available);
}

TEST_CASE("the plot names every operation and profile") {
  const tb::TempDir scratch;
  const auto svg =
      bench::plot({toy_rows(), {row("toy-lean-8", "k·P", 100, 2000, 900, 4)}}, scratch.path());

  for (const auto* text :
       {">paper<", ">fast<", ">lean<", ">add<", ">mul<", "k·P", ">LUTs<", "</svg>"}) {
    CHECK(contains(svg, text));
  }
}

TEST_CASE("a documented cycle count is stale if it differs, or if nothing measures it") {
  const auto table = bench::table({row("toy-fast-8", "add", 1000, 1, 1)});

  CHECK(stale_rows(table, {{"toy-fast-8", "add", [] { return 1000; }}}).empty());
  CHECK(stale_rows(table, {{"toy-fast-8", "add", [] { return 1001; }}}).size() == 1);
  CHECK(stale_rows(table, {{"toy-fast-8", "mul", [] { return 1000; }}}).size() == 1);
}

TEST_CASE("every cycle count in the manual's tables is that of the RTL") {
  std::string manual;
  for (const auto& page : bench::manual_pages(".")) manual += sim::read_file(page) + "\n";
  REQUIRE(bench::documented_cycles(manual).size() >= bench::benchmarks().size());

  const auto stale = stale_rows(manual, bench::benchmarks());
  INFO("`make bench` rewrites these");
  CAPTURE(stale);
  CHECK(stale.empty());
  CHECK(contains(manual, bench::calls_table()));
}
