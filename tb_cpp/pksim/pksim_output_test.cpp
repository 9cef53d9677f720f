// pksim's output files and standard streams, as shell users treat them.
#include "sim/base/curve.h"
#include "tb_cpp/pksim/desk.h"

namespace {

struct Shell : tb::Desk {
  Shell() : Desk{sim::curve_named("P-224")} { pksim("sign --key key --in message --out right"); }

  // What the script prints. $sign and $ecdh lack only their --out.
  std::string operator()(const std::string& script) const {
    return shell(
               "umask 022; sign=\"$p sign --key key --in message\"; "
               "ecdh=\"$p ecdh --key key --peer pub\"; " +
               script)
        .out;
  }
};

}  // namespace

TEST_CASE("an output on standard output stands alone, and the report goes to standard error") {
  const Shell sh;
  const std::string name = GENERATE("-", "/dev/stdout", "/dev/fd/1"), right = sh.contents("right");
  CAPTURE(name);
  CHECK(sh("$sign --out " + name + " | cat") == right);
  CHECK(sh("$sign --json --out " + name + " 2>report") == right);
  CHECK(nlohmann::json::parse(sh.contents("report"))["cycles"] > 0);
  CHECK(sh("echo kept >log; $sign --out " + name + " >>log; cat log") == "kept\n" + right);
  CHECK(sh("$ecdh --out " + name) ==
        tb::openssl(sh.dir, "pkeyutl -derive -inkey key -peerkey pub"));
  CHECK(sh("$sign --json --hash none --out " + name).empty());
  CHECK(sh("$sign --out out --wave " + name + " | grep -c ^cycles").starts_with('0'));
}

TEST_CASE("a file that the shell has opened is written as it stands") {
  const Shell sh;
  for (const std::string words :
       {"/dev/stderr 2>>log >/dev/null", "/dev/fd/3 3>>log >/dev/null", "log >>log"}) {
    CAPTURE(words);
    CHECK(sh("echo kept >log; $sign --out " + words + "; cat log") ==
          "kept\n" + sh.contents("right"));
  }
  CHECK(sh("mkfifo pipe; cat pipe & $sign --out pipe >/dev/null; wait; test -p pipe && echo") ==
        sh.contents("right") + "\n");
}

TEST_CASE("a new secret's file is private, and an old file keeps its permissions and links") {
  const Shell sh;
  const auto mode = [&](const std::string& script) {
    return sh(script + " >/dev/null; stat -Lc %a out; rm out");
  };
  CHECK(mode("$sign --out out") == "644\n");
  CHECK(mode("$ecdh --out out") == "600\n");
  CHECK(mode("$ecdh --wave out") == "600\n");
  CHECK(mode("install -m 600 /dev/null out; $sign --out out") == "600\n");
  CHECK(mode("install -m 640 /dev/null out; $ecdh --out out") == "640\n");
  CHECK(sh("ln -s target link; $sign --out link >/dev/null; test -L link && cat target") ==
        sh.contents("right"));
}

TEST_CASE("an output never replaces an input") {
  const Shell sh;
  const std::string message = sh.contents("message"), key = sh.contents("key");
  sh("ln key hard; ln -s message soft");
  for (const std::string words :
       {"--in - --out message <message", "--in /dev/stdin --out message <message",
        "--in message --out soft", "--in message --out hard", "--in message --out out --wave key",
        "--in message --out new --wave ./new"}) {
    CHECK(tb::contains(sh.message_of("sign --key key " + words, 2), "names the same file as"));
  }
  CHECK(sh("$sign --out - >>message; echo $?") == "2\n");
  CHECK(sh.contents("message") == message);
  CHECK(sh.contents("key") == key);
}

TEST_CASE("a signal leaves no partial file, and the old one as it was") {
  const Shell sh;
  const std::string signal = GENERATE("INT", "TERM", "HUP");
  // pksim waits for its message, with the output open. Job control keeps SIGINT from being ignored.
  CHECK(
      sh("set -m; mkdir d; echo old >d/out; mkfifo pipe; $p sign --key key --in pipe --out d/out & "
         "exec 3>pipe; ls -A d | wc -l; kill -" +
         signal + " $!; wait; ls -A d; cat d/out") == "2\nout\nold\n");
}

TEST_CASE("a closed or full stream is an error with a name, and no abort") {
  const Shell sh;
  CHECK(sh("$p pmul --curve X --k 5 2>&-; echo $?") == "2\n");
  CHECK(sh("$p pmul --curve B-163 --k 5 >&-; echo $?") == "2\n");
  CHECK(sh("$sign --out out <&- 2>&- >/dev/null; cat out") == sh.contents("right"));
  for (const std::string words : {"--out /dev/full", "--out out --wave /dev/full",
                                  "--out - >/dev/full", "--out out >/dev/full"}) {
    CAPTURE(words);
    CHECK(tb::contains(sh("$sign 2>&1 " + words), "No space left"));
  }
}
