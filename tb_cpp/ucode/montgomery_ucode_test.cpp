// The Montgomery engine's assembler. What it writes is tested on the engine.
#include "tb_cpp/support/manual.h"
#include "tb_cpp/support/process.h"
#include "tb_cpp/support/support.h"
#include "ucode/montgomery/assembler.h"

namespace {

using ucode::montgomery::Field;

const ucode::montgomery::Format format{12};

std::string assemble(const std::string& body) {
  return ucode::montgomery::assemble(
             {{"memory.uc", "long m m.inv x y\ndouble w\nkept long old\nslot 1 A\n"},
              {"test.uc", "operation 0 main\n" + body}},
             format)
      .plain;
}

}  // namespace

TEST_CASE("the Montgomery assembler interleaves independent products") {
  const auto rom = assemble("x = x * x mod m\ny = y * y mod m\n");
  CHECK(rom.find("y = y * y") < rom.rfind("x = x * x"));
}

TEST_CASE("a Montgomery instruction waits for the nearest writer on any path to it") {
  // How many instructions back `w.lo = 2 * x` expects x to have been written.
  const auto distance = [](const std::string& body) {
    const auto rom = assemble(body);
    const size_t digits = rom.rfind("'h", rom.find("// w.lo = 2 * x")) + 2;
    return format.read(std::stoull(rom.substr(digits), nullptr, 16), Field::distance_ab);
  };
  CHECK(distance("w.lo = 2 * x\nfinish") == 15);
  CHECK(distance("x = 1\nfirst:\ny = 1\nsecond:\nw.lo = 2 * x\nfinish") == 2);
  CHECK(distance("x = 1\njump on if index_zero\ny = 1\non:\nw.lo = 2 * x\nfinish") == 1);
  CHECK(distance("loop:\nw.lo = 2 * x\none:\nx = 1\ntwo:\ny = 1\nm = 1\njump loop") == 3);
  CHECK(distance("call f\ny = 1\non:\nw.lo = 2 * x\nfinish\nroutine f\nx = 1\nreturn") == 2);
  CHECK(distance("x = 1\nsettle\nw.lo = 2 * x\nfinish") == 15);
  CHECK(distance("within x x other\nother.crossed = 1\non:\nw.lo = 2 * x\nfinish") == 1);
}

TEST_CASE("the first instruction after a folded sum waits for it") {
  const auto rom = assemble("call f\ny = 1\nfinish\nroutine f folded\nx = m * m - y\nreturn");
  const size_t digits = rom.rfind("'h", rom.find("// y = 1")) + 2;
  CHECK(format.read(std::stoull(rom.substr(digits), nullptr, 16), Field::distance_ab) == 1);
}

TEST_CASE("the Montgomery assembler ignores line ends, spacing and comments") {
  CHECK(assemble("\tx=x*y  mod m # note\r\n\r\n  finish") == assemble("x = x * y mod m\nfinish\n"));
}

TEST_CASE("the Montgomery assembler names the fault in a program") {
  using Row = std::pair<std::string, std::string>;
  const auto [body, message] = GENERATE(
      Row{"x = z", "test.uc:2: z has no value here"},
      Row{"t = x\ny = t\nlater:\ny = t", "test.uc:5: t has no value here"},
      Row{"t = x", "unused: t = x"}, Row{"x = 16 * y", "expected a number up to 15"},
      Row{"x = x * y", "x has another length"}, Row{"x = x * y low", "cannot replace its factor"},
      Row{"w = x * x - x * y", "can only be subtracted from"},
      Row{"w = 3 * x * y", "once or twice"}, Row{"w = old * old", "only one factor can be kept"},
      Row{"load old from A mod_bytes", "outside the tables and contexts"},
      Row{"keep NOTHING mod_bytes", "no such context"}, Row{"routine f quickly", "no such kind"},
      Row{"routine f folded\nx = x + x + x + x + x + x + x + x + x + x + x + x + x + x + x + x + x",
          "too many terms"},
      Row{"w = x * y + x", "mixes single and double lengths"},
      Row{"t = x if carry", "only a global"},
      Row{"test x - 2 * y", "only a plain sum or difference"}, Row{"x = y y", "unexpected 'y'"},
      Row{"x = y +", "ends too early"}, Row{"load x from B mod_bytes", "no such slot"},
      Row{"refuse kindly", "unexpected 'kindly'"}, Row{"jump nowhere", "no such label"},
      Row{"call main", "calls nest too deeply"}, Row{"nothing(x)", "no such macro"},
      Row{"macro f(v)\nf(v)\nend\nf(x)", "macros nest too deeply"},
      Row{"macro f(v)", "a macro has no end"}, Row{"long x", "declared twice"},
      Row{"load x from constant PI", "no such constant"},
      Row{"within old a b", "expected a long global"},
      Row{"old.crossed = x", "only one of the first globals"},
      Row{"store x to A mod_bytes masked", "unexpected 'masked'"},
      Row{"load x from A 8 bytes", "only the second page"},
      Row{"jump f\nsecond_page\nroutine f", "f is on the second page"},
      Row{"second_page\nsecond_page", "only two pages"}, Row{"routine main", "the name is taken"});
  try {
    assemble(body);
    FAIL("accepted: " + body);
  } catch (const std::runtime_error& error) {
    CAPTURE(error.what());
    CHECK(tb::contains(error.what(), message));
  }
}

TEST_CASE("a wider ROM holds more, and the engine runs programs from its top") {
  // From 13 bits on, the instructions grow too.
  const int bits = GENERATE(11, 14);
  auto files = ucode::montgomery::read_programs();
  files.resize(2);  // the declarations, and the arithmetic that the example needs
  std::string filler = "routine filler\n";
  for (int word = 0; word < (1 << bits) - 600; ++word) filler += "return\n";
  files.insert(files.begin() + 1, {"filler.uc", filler});
  CHECK_THROWS_WITH(assemble(files, ucode::montgomery::Format{bits - 1}),
                    "the ROM is full: raise ROM_ADDRESS_BITS in pk_mont_sequencer.v");

  const tb::TempDir scratch;
  const auto rom =
      scratch.write("pk_mont_rom.v", assemble(files, ucode::montgomery::Format{bits}).plain);
  const std::string setting =
      "module setting; defparam bench.engine.engine.sequencer.ROM_ADDRESS_BITS = " +
      std::to_string(bits) + "; endmodule\n";
  const auto bench =
      scratch.write("bench.v", tb::example("docs/montgomery.md", "verilog") + setting);
  const auto compiled = tb::run({"iverilog", "-g2005", "-yrtl/montgomery", "-yrtl/common", "-o",
                                 scratch / "bench", bench, rom});
  REQUIRE(compiled.err.empty());
  CHECK(tb::run({"vvp", "-n", scratch / "bench"}).out == "status 0, result 2790\n");
}
