// The build's checks of a user's machine, with stand-ins for the tools.
#include <filesystem>

#include "tb_cpp/support/process.h"
#include "tb_cpp/support/support.h"

namespace {

using tb::contains;

// Its programs hide those on PATH. apt only writes down what it is asked.
struct Machine {
  Machine() {
    program("apt-get", "echo \"$@\" >>" + dir / "apt.log");
    program("sudo", "\"$@\"");
  }

  void program(const std::string& name, const std::string& script) const {
    std::filesystem::permissions(dir.write(name, "#!/bin/sh\n" + script + "\n"),
                                 std::filesystem::perms::owner_all);
  }

  tb::Finished run(const std::string& command) const {
    return tb::run(
        {"sh", "-c",
         "unset MAKEFLAGS TESTS MODELS WERROR NO_INSTALL VERILATOR YOSYS CXX; PATH=$0:$PATH; " +
             command,
         dir.path()});
  }

  tb::TempDir dir;
};

}  // namespace

TEST_CASE("a tool that is too old is named, with what to do") {
  const auto [group, name, version, expected] =
      GENERATE(table<std::string, std::string, std::string, std::string>(
          {{"build", "verilator", "Verilator 4.038 2020-07-11",
            "it is 4.038, and pkcore needs 5.006 or later.\nRun `micromamba"},
           {"formal", "yosys", "Yosys 0.9 (git sha1 1979e0b)", "it is 0.9, and pkcore needs 0.23"},
           {"test", "iverilog", "Icarus Verilog version 10.3 (stable)",
            "it is 10.3, and pkcore needs 11"}}));
  const Machine machine;
  machine.program("yosys", "echo Yosys 0.100");
  machine.program(name, "echo '" + version + "'");
  const auto finished = machine.run("mk/scripts/setup.sh " + group);
  CAPTURE(finished.err);
  CHECK(finished.exit_code == 1);
  CHECK(finished.err.starts_with(name + " is too old: " + expected));
  CHECK(finished.out.empty());
}

TEST_CASE("an old make, compiler or OpenSSL is named too") {
  const Machine machine;
  machine.program("verilator", "echo Verilator 5.020");
  const auto with_macro = [&](const std::string& macro, const std::string& value) {
    machine.program("g++", "if grep -q " + macro + "; then echo 'value " + value + "'; fi");
    return machine.run("mk/scripts/setup.sh build").err;
  };
  CHECK(with_macro("__GNUC__", "9").starts_with("g++ is too old: it is 9,"));
  CHECK(with_macro("OPENSSL_VERSION_TEXT", "\"OpenSSL 1.1.1w\"")
            .starts_with("OpenSSL is too old: it is 1.1.1,"));
  CHECK(with_macro("__GNUC__", "11").empty());
  CHECK(contains(machine.run("make help MAKE_VERSION=3.81").err, "make 3.81 is too old"));
}

TEST_CASE("apt is not asked to install a tool that is too old") {
  const Machine machine;
  machine.program("apt-cache", "echo '  Candidate: 1:0.9-2'");
  const auto finished = machine.run("YOSYS=absent mk/scripts/setup.sh formal");
  CHECK(finished.err.starts_with("apt's yosys is too old: it is 0.9,"));
  CHECK_FALSE(contains(machine.run("cat $0/apt.log").out, "install"));

  machine.program("apt-cache", "echo '  Candidate: 0.52-2'");
  machine.run("YOSYS=absent mk/scripts/setup.sh formal");
  CHECK(contains(machine.run("cat $0/apt.log").out, "install -y --no-install-recommends yosys"));
}

TEST_CASE("the compiler is installed before it is asked for a header") {
  const std::string group = GENERATE("test", "psa", "valgrind");
  const std::string plan = Machine{}.run("make -n setup-" + group).out;
  REQUIRE(contains(plan, "setup.sh " + group));
  CHECK(plan.find("setup.sh build") < plan.find("setup.sh " + group));
}

TEST_CASE("warnings are errors only with WERROR=1") {
  const Machine machine;
  const std::string plan = "make -nB build/obj/sim/base/text.o build/obj/driver/pkcore_ecc.o";
  CHECK(contains(machine.run(plan).out, "-Wextra"));
  CHECK_FALSE(contains(machine.run(plan).out, "-Werror"));
  CHECK(contains(machine.run(plan + " WERROR=1").out, "-Werror"));
}

TEST_CASE("make formal fails if no proof has the name") {
  const Machine machine;
  const auto finished = machine.run(
      "cp -R Makefile mk formal rtl $0 && cd $0 && mkdir tb_cpp && "
      "make -o setup-formal -o build/montgomery_branches -o build/montgomery_slots "
      "-o build/vault_flows formal PROOFS=none");
  CHECK(finished.exit_code != 0);
  CHECK(contains(finished.err, "No proof is named none"));
}
