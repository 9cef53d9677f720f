// pksim vectors
#include <fmt/format.h>

#include <limits>
#include <thread>

#include "sim/base/curve.h"
#include "sim/base/status.h"
#include "sim/pksim/command.h"
#include "sim/pksim/streams.h"
#include "sim/vectors/collection.h"
#include "sim/vectors/runner.h"

namespace pksim {

namespace {

namespace vectors = sim::vectors;

struct Selection {
  std::vector<vectors::Record> records;
  size_t left_out = 0;  // by --curve and --limit
  std::vector<vectors::PassedOver> passed_over;
};

// Reads every file before any record runs, so that a bad one is refused at once.
Selection select(const Arguments& arguments) {
  const unsigned limit = arguments.count("--limit", std::numeric_limits<unsigned>::max());
  const sim::AnyCurve every{};
  const sim::AnyCurve curve =
      arguments.has("--curve") ? sim::any_curve_named(arguments.text("--curve")) : every;

  vectors::Collection collection = vectors::collect(arguments.list("files"));
  for (const auto& warning : collection.warnings) put(stderr, "pksim: " + warning + "\n");
  Selection selection{{}, 0, std::move(collection.passed_over)};
  for (auto& record : collection.records) {
    if (record.index < limit &&
        (curve == every || curve == sim::find_any_curve(record.curve_name()))) {
      selection.records.push_back(std::move(record));
    } else {
      ++selection.left_out;
    }
  }
  return selection;
}

void add_failure(Report& report, const vectors::Failure& failure) {
  const auto& [record, mismatch] = failure;
  report.text += fmt::format("FAILED {}:{}: [{}] {}\n", record.file, record.line, record.section,
                             record.kind->name);
  nlohmann::ordered_json fields;
  for (const auto& field : record.fields) {
    fields[field.name] = field.value;
    report.text += fmt::format("    {} = {}\n", field.name, field.value);
  }
  report.text += fmt::format("  {0} expected: {1}\n  {0} ours:     {2}\n", mismatch.what,
                             mismatch.expected, mismatch.ours);
  report.fields["failures"].push_back({{"file", record.file},
                                       {"line", record.line},
                                       {"section", record.section},
                                       {"record", fields},
                                       {"field", mismatch.what},
                                       {"expected", mismatch.expected},
                                       {"ours", mismatch.ours}});
}

Report run(const Arguments& arguments) {
  const sim::Setup setup = arguments.setup();
  const unsigned jobs =
      arguments.count("--jobs", std::max(1U, std::thread::hardware_concurrency()));
  const Selection selection = select(arguments);
  // A board does one thing at a time.
  const vectors::Tally tally =
      vectors::run(selection.records, setup, setup.port.empty() ? jobs : 1);
  const size_t ran = tally.passed + tally.failures.size();
  const size_t skipped = selection.records.size() - ran;

  Report report;
  report.fields = {{"passed", tally.passed},
                   {"failed", tally.failures.size()},
                   {"skipped", skipped},
                   {"skip_reasons", tally.skipped},
                   {"not_selected", selection.left_out},
                   {"passed_over", nlohmann::ordered_json::array()},
                   {"failures", nlohmann::ordered_json::array()}};
  for (const auto& [file, reason] : selection.passed_over) {
    report.fields["passed_over"].push_back({{"file", file}, {"reason", reason}});
    report.text += fmt::format("passed over {}: {}\n", file, reason);
  }
  for (const auto& failure : tally.failures) add_failure(report, failure);
  for (const auto& [reason, count] : tally.skipped) {
    report.text += fmt::format("skipped {}: {}\n", count, reason);
  }
  if (selection.left_out > 0) {
    report.text += fmt::format("left out by --curve or --limit: {}\n", selection.left_out);
  }
  report.text += fmt::format("{} passed, {} failed, {} skipped\n", tally.passed,
                             tally.failures.size(), skipped);

  if (ran == 0) {
    report.fields["status"] = name(sim::Status::unsupported);
    report.fields["message"] = "no record ran";
    report.text += "No record ran.\n";
    report.exit_code = 2;
  } else if (!tally.failures.empty()) {
    report.exit_code = 1;
  }
  return report;
}

const sim::Register<Command> command{
    {"vectors",
     "Run NIST's CAVP and ACVP files",
     {{"files", "PATH", "Files or folders; a file's kind is told from its contents",
       Option::Use::list},
      {"--curve", "NAME", "Only the records of this curve", Option::Use::optional},
      {"--limit", "N", "Only the first N records of each section or group", Option::Use::optional},
      {"--jobs", "N", "Threads; one for each core by default, and one on --port",
       Option::Use::optional},
      arch_option(),
      bus_option(),
      port_option()},
     run}};

}  // namespace

}  // namespace pksim
