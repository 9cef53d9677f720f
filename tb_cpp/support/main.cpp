// The test program: prints the seed first, and `N passed, N failed` last.
#if __has_include(<catch2/catch_version_macros.hpp>)
#include <catch2/catch_session.hpp>
#include <catch2/catch_test_case_info.hpp>
#include <catch2/reporters/catch_reporter_event_listener.hpp>
#include <catch2/reporters/catch_reporter_registrars.hpp>
using ListenerBase = Catch::EventListenerBase;
#else
#define CATCH_CONFIG_RUNNER
#include <catch2/catch.hpp>
using ListenerBase = Catch::TestEventListenerBase;
#endif

#include <iostream>

#include "sim/base/curve.h"
#include "sim/openssl/curve.h"
#include "tb_cpp/support/support.h"

namespace {

Catch::Counts test_cases;

struct Listener : ListenerBase {
  using ListenerBase::ListenerBase;

  void testCaseStarting(const Catch::TestCaseInfo& test) override { tb::restart_random(test.name); }
  void testRunEnded(const Catch::TestRunStats& run) override { test_cases = run.totals.testCases; }
};

void note_curves_that_openssl_lacks() {
  std::string names;
  for (const golden::Curve* curve : sim::named_curves()) {
    if (!sim::openssl::has_curve(*curve)) names += " " + curve->name;
  }
  if (names.empty()) return;
  std::cout << "note: this OpenSSL lacks" << names
            << ". On those curves golden/ takes its place, and is not checked against it.\n";
}

}  // namespace

CATCH_REGISTER_LISTENER(Listener)

int main(int argc, char** argv) {
  std::cout << "seed " << tb::seed() << '\n' << std::flush;
  note_curves_that_openssl_lacks();
  Catch::Session session;
  session.configData().warnings = Catch::WarnAbout::NoAssertions;
  const int exit_code = session.run(argc, argv);
  std::cout << test_cases.passed << " passed, " << test_cases.failed << " failed\n";
  return exit_code;
}
