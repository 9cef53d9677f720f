// The reader that all the microcode languages share.
#include "ucode/common/source.h"

#include "tb_cpp/support/process.h"
#include "tb_cpp/support/support.h"

namespace {

std::string expanded(const std::string& text) {
  std::string result;
  for (const auto& line : ucode::read_lines({{"f", text}})) result += line.text() + ";";
  return result;
}

}  // namespace

TEST_CASE("microcode is read as tokens, whatever its spacing, comments and line ends") {
  CHECK(expanded("\tif(P.x+y_1)^2!=0 # note\r\n\r\nindex+=1") ==
        "if ( P.x + y_1 ) ^ 2 != 0;index + = 1;");
}

TEST_CASE("a macro's parameter stands for a word, or for a part of one before a dot") {
  CHECK(expanded("macro f(P, x)\ntable.x.S = P.x + x + xx\nend\nf(Q, 3)") ==
        "table.3.S = Q.x + 3 + xx;");
  CHECK(expanded("macro f()\na\nend\nmacro g(b)\nf()\nb\nend\ng(c)\nh(c)") == "a;c;h ( c );");
}

TEST_CASE("each use of a macro has its own scope, and an argument keeps its caller's") {
  const auto lines = ucode::read_lines({{"f", "macro f(P)\nt P.x\nend\nf(Q)\nf(Q)"}});
  REQUIRE(lines.size() == 2);
  CHECK(lines[0].tokens()[0].scope != 0);
  CHECK(lines[0].tokens()[0].scope != lines[1].tokens()[0].scope);
  CHECK(lines[1].tokens()[1].scope == 0);
  CHECK(std::string{lines[1].error("bad").what()} == "f:2: bad in `t Q.x`");
}

TEST_CASE("an include is looked for beside its file, and cannot go round in a circle") {
  const tb::TempDir folder;
  folder.write("macros.uc", "macro f(a)\na a\nend");
  CHECK(ucode::read_lines({{folder / "main.uc", "include macros\nf(b)"}}).at(0).text() == "b b");

  const auto circle = folder.write("circle.uc", "include circle");
  CHECK_THROWS_WITH(ucode::read_lines({ucode::read_source(circle)}),
                    circle + ":1: includes nest too deeply");
}
