// The check of the layers in `make lint`.
#include <filesystem>

#include "tb_cpp/support/process.h"
#include "tb_cpp/support/support.h"

namespace {

// Checks one file, with one include, against the project's own layers.
tb::Finished check(const std::string& file, const std::string& included) {
  const tb::TempDir root;
  root.write(file, "#include <string>\n#include \"" + included + "\"\n");
  return sim::run_program({"awk", "-f", std::filesystem::absolute("mk/scripts/layers.awk"),
                           std::filesystem::absolute("docs/development.md"), file},
                          root.path());
}

using Pair = std::pair<std::string, std::string>;

}  // namespace

TEST_CASE("an include may run downward, by any number of layers") {
  const auto [file, included] = GENERATE(
      Pair{"sim/pksim/a.cpp", "sim/base/text.h"}, Pair{"sim/protocols/keys/a.h", "sim/backend.h"},
      Pair{"sim/backend.cpp", "sim/accelerator/serial/link.h"},
      Pair{"ucode/board/a.cpp", "golden/int.h"}, Pair{"driver/a.c", "pkcore.h"});
  const auto finished = check(file, included);
  CAPTURE(finished.out, finished.err);
  CHECK(finished.exit_code == 0);
}

TEST_CASE("an include that runs upward is named") {
  const auto [file, included] = GENERATE(
      Pair{"sim/engines/a.cpp", "sim/accelerator/bus_engines.h"},
      Pair{"sim/engines/a.cpp", "sim/backend.h"}, Pair{"sim/base/a.h", "sim/model/model.h"},
      Pair{"sim/base/a.h", "sim/base/../model/model.h"}, Pair{"golden/a.cpp", "sim/base/text.h"},
      Pair{"ucode/ladder/a.cpp", "golden/int.h"},
      Pair{"sim/pksim/a.cpp", "tb_cpp/support/support.h"});
  const auto finished = check(file, included);
  CHECK(finished.exit_code == 1);
  CHECK(finished.out.starts_with(file + ":2: "));
  CHECK(tb::contains(finished.out, "may not use " + included));
}

TEST_CASE("a file outside the layers is named") {
  const auto finished = check("sim/loose.cpp", "sim/base/text.h");
  CHECK(finished.exit_code == 1);
  CHECK(finished.out.starts_with("sim/loose.cpp:1: in no layer"));
}
