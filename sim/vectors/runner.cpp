#include "sim/vectors/runner.h"

#include <algorithm>
#include <atomic>
#include <future>
#include <numeric>
#include <random>

#include "sim/base/progress.h"
#include "sim/base/status.h"

namespace sim::vectors {

namespace {

struct Outcome {
  Verdict verdict;
  std::string reason_to_skip;
};

Outcome run_one(const Record& record, const Setup& setup) {
  try {
    Verdict verdict = record.kind->check(record, setup);
    for (const Field& field : record.fields) {
      if (verdict && field.is(verdict->what)) verdict->what = field.name;
    }
    return {verdict, ""};
  } catch (const Error& error) {
    if (error.status() == Status::unsupported) return {{}, error.what()};
    if (error.status() == Status::bad_input) throw;
    return {Mismatch{"status", "ok", name(error.status()) + ": " + error.what()}, ""};
  }
}

}  // namespace

Tally run(const std::vector<Record>& records, const Setup& setup, unsigned jobs) {
  std::vector<Outcome> outcomes(records.size());
  // Records differ a thousandfold in cost. In a shuffled order, the time so far tells the time
  // left.
  std::vector<size_t> order(records.size());
  std::iota(order.begin(), order.end(), 0);
  std::shuffle(order.begin(), order.end(), std::minstd_rand{});
  std::atomic<size_t> next = 0;
  Progress progress{"records", records.size()};

  const auto work = [&] {
    try {
      for (size_t i = next++; i < records.size(); i = next++) {
        outcomes[order[i]] = run_one(records[order[i]], setup);
        progress.step();
      }
    } catch (...) {
      next = records.size();  // the other threads stop too
      throw;
    }
  };
  std::vector<std::future<void>> workers(std::min<size_t>(jobs, records.size()));
  for (auto& worker : workers) worker = std::async(std::launch::async, work);
  for (auto& worker : workers) worker.get();

  Tally tally;
  for (size_t i = 0; i < records.size(); ++i) {
    if (!outcomes[i].reason_to_skip.empty()) {
      ++tally.skipped[outcomes[i].reason_to_skip];
    } else if (outcomes[i].verdict) {
      tally.failures.push_back({records[i], *outcomes[i].verdict});
    } else {
      ++tally.passed;
    }
  }
  return tally;
}

}  // namespace sim::vectors
