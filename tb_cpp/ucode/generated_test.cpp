// The checked-in ROMs, the driver's register header and the manual's generated tables, against what
// their generators write today.
#include <cstdlib>
#include <filesystem>
#include <sstream>

#include "sim/base/files.h"
#include "tb_cpp/support/process.h"
#include "tb_cpp/support/support.h"

namespace fs = std::filesystem;

TEST_CASE("the generated files are not stale") {
  const char* list = std::getenv("PKCORE_GENERATORS");
  INFO("`make test` names the generators, and `make ucode` renews their files");
  REQUIRE(list != nullptr);

  const tb::TempDir fresh;
  std::istringstream generators{list};
  for (std::string generator; generators >> generator;) {
    const auto finished = tb::run({generator, fresh.path()});
    CAPTURE(generator, finished.err);
    REQUIRE(finished.exit_code == 0);
  }

  for (const auto& entry : fs::recursive_directory_iterator{fresh.path()}) {
    if (!entry.is_regular_file()) continue;
    const std::string file = fs::relative(entry.path(), fresh.path());
    CAPTURE(file);
    const bool is_current = sim::read_file(file) == sim::read_file(entry.path());
    CHECK(is_current);
  }
  for (const auto& entry : fs::recursive_directory_iterator{"rtl"}) {
    const std::string file = entry.path();
    if (entry.is_regular_file() && sim::read_file(file).starts_with("// Generated")) {
      CAPTURE(file);
      CHECK(fs::exists(fresh / file));
    }
  }
}
