// The library that opens a device for a host program. board_test.cpp has its serial port.
#include "tb_cpp/support/host.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <future>

#include "tb_cpp/accelerator/accelerator_support.h"
#include "tb_cpp/support/child.h"
#include "tb_cpp/support/manual.h"
#include "tb_cpp/support/process.h"

namespace {

using tb::contains;
using tb::in_child;

constexpr size_t mapped_bytes = 64 * 1024;

// A file in a UIO device's place. Nothing computes behind it: its status always says done.
class MappedFile {
 public:
  MappedFile() {
    const int file = open(path.c_str(), O_RDWR | O_CLOEXEC);
    void* memory = mmap(nullptr, mapped_bytes, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    close(file);
    REQUIRE(memory != MAP_FAILED);
    words_ = static_cast<uint32_t*>(memory);
    at(PK_REG_ID) = PK_VALUE_ID;
    at(PK_REG_VERSION) = PK_VALUE_VERSION;
    at(PK_REG_CAPABILITIES) = 1U << PK_CAPABILITIES_MONTGOMERY | 512U << PK_CAPABILITIES_MAX_BYTES;
    at(PK_REG_STATUS) = 1U << PK_STATUS_DONE;
  }
  MappedFile(const MappedFile&) = delete;
  ~MappedFile() { munmap(words_, mapped_bytes); }

  uint32_t& at(uint32_t offset) { return words_[offset / 4]; }

  const tb::TempDir dir;
  const std::string path = dir.write("registers", std::string(mapped_bytes, '\0'));

 private:
  uint32_t* words_;
};

}  // namespace

TEST_CASE("a simulated device is chosen by its name, or else by PKCORE_DEVICE") {
  const auto cycles = [](const char* name) {
    tb::Host host{name};
    CHECK(host.error().empty());
    CHECK(host.computes());
    return pk_engine_cycles(&host.device);
  };
  unsetenv("PKCORE_DEVICE");
  const uint32_t fast = cycles("sim"), lean = cycles("sim:lean");
  CHECK(fast != lean);
  CHECK(cycles(nullptr) == fast);
  setenv("PKCORE_DEVICE", "sim:lean", 1);
  CHECK(cycles(nullptr) == lean);
  CHECK(cycles("") == lean);
  CHECK(cycles("sim") == fast);
  unsetenv("PKCORE_DEVICE");
}

TEST_CASE("a host draws its keys from the system's random bytes") {
  tb::Host host{"sim"};
  std::array<std::string, 2> keys;
  for (std::string& key : keys) {
    key.resize(PK_25519_BYTES);
    std::string public_key = key;
    REQUIRE(pk_x25519_generate_key(&host.device, tb::out(key), tb::out(public_key)) == PK_OK);
  }
  CHECK(keys[0] != keys[1]);

  tb::Bytes many(1000);
  const pk_platform& platform = host.device.platform;
  CHECK(platform.random(platform.context, many.data(), many.size()) == 0);
  CHECK(std::ranges::count(many, 0) < 100);
}

TEST_CASE("a device that cannot be opened is named with its cause, and the driver finds none") {
  const tb::TempDir dir;
  const auto [name, cause] = GENERATE_REF(table<std::string, std::string>({
      {"sim:paper", "the simulated devices are sim and sim:lean"},
      {"@9600", "the serial port has no name"},
      {"ttyUSB0", "No such file"},
      {"ttyUSB0@12", "no baud rate"},
      {"uio0", "No such file"},
      {"short", "shorter than the accelerator's 64 KiB"},
      {"empty", "no pkcore accelerator is there"},
  }));
  dir.write("short", "pkcr");
  const std::string zeros(mapped_bytes, '\0'), empty = dir.write("empty", zeros);
  tb::Host host{(contains(name, ":") || name[0] == '@' ? name : dir / name).c_str()};
  CAPTURE(name, host.error());
  CHECK(contains(host.error(), cause));
  CHECK(host.initialised == PK_NO_DEVICE);
  CHECK_FALSE(host.computes());
  CHECK(sim::read_file(empty) == zeros);
}

TEST_CASE("a mapped file gets the driver's words, is locked, and fails after a fork") {
  MappedFile file;
  std::optional<tb::Host> host{file.path.c_str()};
  REQUIRE(host->initialised == PK_OK);
  CHECK(host->device.capabilities == file.at(PK_REG_CAPABILITIES));
  CHECK(file.at(PK_REG_IRQ_ENABLE) == 1);

  // The result's slot is the first operand's.
  std::string sum(4, '\0');
  const auto add = [&] {
    return pk_add(&host->device, tb::in("\x7f\x01\x02\x03"), tb::in("abcd"), tb::in("e"),
                  tb::out(sum));
  };
  REQUIRE(add() == PK_OK);
  CHECK(file.at(tb::slot_word(0)) == 0x7f010203);
  CHECK(sum == "abcd");

  CHECK(contains(tb::Host{file.path.c_str()}.error(), "another program is using it"));
  CHECK(
      in_child([&] { return add() == PK_NO_DEVICE && contains(host->error(), "before a fork"); }));
  CHECK(add() == PK_OK);

  file.at(PK_REG_STATUS) = 1U << PK_STATUS_BUSY;
  host->device.platform.max_polls = 1100;
  CHECK(add() == PK_TIMEOUT);
  file.at(PK_REG_STATUS) = 1U << PK_STATUS_DONE;
  host.reset();
  host.emplace(file.path.c_str());
  CHECK(add() == PK_OK);
}

TEST_CASE("simulated devices work in several threads, and go on after a fork") {
  const auto works = [] { return tb::Host{"sim"}.computes(); };
  auto other = std::async(std::launch::async, works);
  CHECK(works());
  CHECK(other.get());

  std::optional<tb::Host> host{"sim:lean"};
  CHECK(in_child([&] {
    const bool computes = host->computes();
    host.reset();
    return computes && works();
  }));
  CHECK(host->computes());
}

TEST_CASE("the manual's example runs on the shared library") {
  const tb::TempDir dir;
  const std::string build = std::filesystem::absolute("build");
  const auto compiled =
      tb::run({"cc", "-std=c99", "-pedantic", "-Wall", "-Wextra",
               tb::warnings_are_errors() ? "-Werror" : "-Wno-error", "-Idriver", "-Isim/host",
               dir.write("example.c", tb::example("docs/host.md", "c")), "build/libpkcore-driver.a",
               "build/libpkcore-host.so.0", "-Wl,-rpath," + build, "-o", dir / "example"});
  INFO(compiled.err);
  REQUIRE(compiled.exit_code == 0);
  const auto ran = tb::run({dir / "example", "sim"});
  CHECK(ran.exit_code == 0);
  CHECK(contains(ran.out, "verify: ok"));
  const auto refused = tb::run({dir / "example", dir / "absent"});
  CHECK(refused.exit_code == 1);
  CHECK(contains(refused.err, "absent: No such file"));
}
