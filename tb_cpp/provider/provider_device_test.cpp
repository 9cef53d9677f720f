// The provider's device: when it opens, how it fails, and who may share it.
#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>

#include "driver/pkcore_registers.h"
#include "sim/accelerator/serial/frame.h"
#include "sim/base/files.h"
#include "tb_cpp/provider/provider_support.h"
#include "tb_cpp/support/child.h"
#include "tb_cpp/support/host.h"

namespace {

using namespace tb::provider;
using tb::contains;

// The simulated accelerator on a pseudo-terminal. C++ plays the bridge, which is much quicker than
// the board's RTL.
class SerialDevice {
 public:
  SerialDevice() {
    REQUIRE(grantpt(master_) + unlockpt(master_) == 0);
    port = ptsname(master_);
    // While this end is open, the other sees no hang-up when the provider closes the port.
    slave_ = open(port.c_str(), O_RDWR | O_NOCTTY | O_CLOEXEC);
    server_ = std::jthread{[this](const std::stop_token& stop) { serve(stop); }};
  }
  SerialDevice(const SerialDevice&) = delete;
  ~SerialDevice() {
    server_ = {};
    close(slave_);
    close(master_);
  }

  std::string port;
  // Cleared by a test, as a reset would.
  std::atomic<bool> greeted = false;
  std::atomic<uint32_t> hidden_capabilities = 0;
  std::atomic<int> zeroized = 0;

 private:
  void serve(const std::stop_token& stop) {
    sim::serial::FrameReader reader;
    std::string last_request, reply;
    while (!stop.stop_requested()) {
      pollfd waiting{master_, POLLIN, 0};
      char bytes[4096];
      const ssize_t count = poll(&waiting, 1, 10) > 0 ? read(master_, bytes, sizeof bytes) : 0;
      for (ssize_t i = 0; i < count; ++i) {
        const auto request = reader.take(bytes[i]);
        if (!request) continue;
        // A request that is sent again must not run again.
        if (*request != last_request) reply = sim::serial::frame(answer(*request));
        last_request = *request;
        if (write(master_, reply.data(), reply.size()) < 0) return;
      }
    }
  }

  // See sim/accelerator/serial/link.cpp.
  std::string answer(const std::string& request) {
    constexpr char ok = 0, not_greeted = 2, self_test_passed = 0b00111;
    std::string reply = request.substr(0, 1);
    if (request[0] == 0) {
      greeted = true;
      return reply + self_test_passed + ok;
    }
    if (!greeted) return reply + not_greeted;
    for (size_t at = 1; at < request.size();) {
      const uint32_t command = sim::serial::word_at(request.substr(at, 3) + '\0', 0);
      at += 3;
      for (uint32_t i = 0, offset = command >> 8; i <= (command & 0x7f); ++i, offset += 4) {
        if ((command & 0x80) == 0) {
          sim::serial::append_number(reply, load(offset), 4);
        } else {
          store(offset, sim::serial::word_at(request, at));
          at += 4;
        }
      }
    }
    return reply + ok;
  }

  // The simulated clock runs only during an access, so a poll lasts until the work is done.
  uint32_t load(uint32_t offset) {
    uint32_t word = bus_.read(bus_.context, offset);
    while (offset == PK_REG_STATUS && (word >> PK_STATUS_BUSY & 1) != 0) {
      word = bus_.read(bus_.context, offset);
    }
    return offset == PK_REG_CAPABILITIES ? word & ~hidden_capabilities : word;
  }

  void store(uint32_t offset, uint32_t word) {
    if (offset == PK_REG_CONTROL && (word >> PK_CONTROL_ZEROIZE & 1) != 0) ++zeroized;
    bus_.write(bus_.context, offset, word);
  }

  tb::Host host_{"sim"};
  const pk_platform bus_ = host_.device.platform;
  int master_ = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC), slave_ = -1;
  std::jthread server_;
};

// An exchange whose secret the default provider has worked out.
class Exchange {
 public:
  explicit Exchange(const Library& library) : library_{library}, key_{library.key(der_)} {
    const Library software;
    expected_ = software.derive(software.key(der_), software.key(der_)).value();
  }

  bool works() const { return library_.derive(key_, key_) == expected_; }
  bool fails_with(const std::string& cause) const {
    errors();
    return !library_.derive(key_, key_) && contains(errors(), cause);
  }

 private:
  const std::string der_ = seeded_key("X25519");
  const Library& library_;
  Key key_;
  std::string expected_;
};

}  // namespace

TEST_CASE("a bad device is a named error when it is first needed, and never software") {
  const tb::TempDir dir;
  const Accelerated ours{dir / "absent"};
  const Key ec = ours.key(seeded_key("P-256")), rsa = ours.key(seeded_key("RSA"));
  const Library theirs;
  const std::string signature = theirs.sign(theirs.key(private_der(ec)), "SHA256", "m").value();
  const auto named = [&] {
    const std::string text = errors();
    return contains(text, "pkcore") && contains(text, "cannot open the device") &&
           contains(text, "absent: No such file");
  };
  CHECK((!ours.sign(ec, "SHA256", "m") && named()));
  CHECK((!ours.verify(ec, "SHA256", "m", signature) && named()));
  CHECK((!ours.derive(ec, ec) && named()));
  CHECK((!ours.sign(rsa, "SHA256", "m") && named()));
  CHECK((!ours.encrypt(rsa, "m", {{"rsa_padding_mode", "oaep"}}) && named()));
  CHECK((!ours.generate("ED25519") && named()));
  CHECK(ours.logged().empty());

  setenv("PKCORE_DEVICE", "sim", 1);
  CHECK(ours.verify(ec, "SHA256", "m", signature));
  CHECK(ours.logged() == "verify EC");
}

TEST_CASE("the log has the cycles that the driver counts on that device") {
  const char* name = GENERATE("sim", "sim:lean");
  tb::Host host{name};
  const uint8_t nine[PK_25519_BYTES] = {9};
  uint8_t secret[PK_25519_BYTES];
  REQUIRE(pk_x25519_exchange(&host.device, pk_bytes(nine, sizeof nine), pk_bytes(nine, sizeof nine),
                             secret) == PK_OK);
  const Accelerated ours{name};
  CHECK(Exchange{ours}.works());
  CHECK(sim::read_file(ours.dir / "log") ==
        "derive X25519 " + std::to_string(pk_engine_cycles(&host.device)) + "\n");
}

TEST_CASE("a log that cannot be written is a named error, and no log is none") {
  const Accelerated ours;
  const Exchange exchange{ours};
  setenv("PKCORE_LOG", (ours.dir / "absent/log").c_str(), 1);
  CHECK(exchange.fails_with("cannot write the log"));
  unsetenv("PKCORE_LOG");
  CHECK(exchange.works());
  CHECK(ours.logged().empty());
}

TEST_CASE("a device that fails gives an error, and the next call works") {
  SerialDevice device;
  const Accelerated ours{device.port};
  const Exchange exchange{ours};
  CHECK(exchange.works());
  device.greeted = false;
  CHECK(exchange.fails_with("the board was reset"));
  CHECK(exchange.works());
  CHECK(ours.logged() == "derive X25519, derive X25519");
}

TEST_CASE("the last unloading, or the program's exit, zeroizes the device and frees its port") {
  SerialDevice device;
  std::optional<Accelerated> ours{device.port};
  CHECK(Exchange{*ours}.works());
  CHECK(device.zeroized == 1);
  ours.reset();
  CHECK(device.zeroized == 2);

  // It inherits PKCORE_DEVICE.
  unsetenv("PKCORE_LOG");
  const auto finished =
      tb::run({"openssl", "genpkey", "-provider-path", modules_folder(), "-provider", "pkcore",
               "-provider", "default", "-propquery", "?provider=pkcore", "-algorithm", "X25519"});
  CHECK(finished.exit_code == 0);
  CHECK(device.zeroized == 4);
}

TEST_CASE("what a smaller device lacks is done in software, and not logged") {
  SerialDevice device;
  // It then has no room for any number.
  device.hidden_capabilities = 1U << PK_CAPABILITIES_CURVE25519 | 512U << PK_CAPABILITIES_MAX_BYTES;
  const Accelerated ours{device.port};
  CHECK(Exchange{ours}.works());
  const auto signs = [&](const Key& key, const char* hash) {
    return key && ours.verify(key, hash, "m", ours.sign(key, hash, "m").value());
  };
  CHECK(signs(ours.generate("ED25519"), nullptr));
  CHECK(signs(ours.generate("EC", {{"group", "P-256"}}), "SHA256"));
  CHECK(signs(ours.key(seeded_key("RSA")), "SHA256"));
  CHECK(ours.logged().empty());
}

TEST_CASE("threads share the device") {
  const Accelerated ours;
  const Exchange exchange{ours};
  const Key key = ours.key(seeded_key("ED25519"));
  auto deriving = std::async(
      std::launch::async, [&] { return exchange.works() && exchange.works() && exchange.works(); });
  auto signing = std::async(std::launch::async, [&] {
    return ours.verify(key, nullptr, "m", ours.sign(key, nullptr, "m").value());
  });
  CHECK(exchange.works());
  CHECK(deriving.get());
  CHECK(signing.get());
  CHECK(std::ranges::count(ours.logged(), ',') + 1 == 6);
}

TEST_CASE("a child forked during another thread's operation works, with random bytes of its own") {
  const Accelerated ours;
  const Key rsa = ours.key(seeded_key("RSA"));
  std::atomic<bool> has_signed = false, has_forked = false;
  auto signing = std::async(std::launch::async, [&] {
    const Result signature = ours.sign(rsa, "SHA256", "m");
    has_signed = true;
    // A thread that ends takes locks of libcrypto's, which the child would inherit.
    has_forked.wait(false);
    return signature.has_value();
  });
  // The log is opened when the operation has the device.
  while (!has_signed && access((ours.dir / "log").c_str(), F_OK) != 0) std::this_thread::yield();
  CHECK(tb::in_child([&] {
    ours.dir.write("child's key", private_der(ours.generate("X25519")));
    return true;
  }));
  has_forked = true;
  has_forked.notify_one();
  CHECK(signing.get());
  CHECK(private_der(ours.generate("X25519")) != sim::read_file(ours.dir / "child's key"));
  CHECK(ours.logged() == "sign RSA, keygen X25519, keygen X25519");
}

TEST_CASE("a real device gives a child a named error, and stays its parent's") {
  SerialDevice device;
  const Accelerated ours{device.port};
  const Exchange exchange{ours};
  CHECK(exchange.works());
  CHECK(tb::in_child([&] {
    return exchange.fails_with("opened before a fork") &&
           exchange.fails_with("cannot open the device");
  }));
  CHECK(exchange.works());
  CHECK(device.zeroized == 1);
}

TEST_CASE("a child gets the real device once its parent has unloaded the provider") {
  SerialDevice device;
  const tb::TempDir signals;
  const auto await = [&](const char* name) {
    while (access((signals / name).c_str(), F_OK) != 0) usleep(1000);
  };
  std::optional<Accelerated> ours{device.port};
  unsetenv("PKCORE_LOG");
  std::optional<Exchange> exchange{*ours};
  CHECK(exchange->works());
  const std::jthread unloading{[&] {
    await("forked");
    exchange.reset();
    ours.reset();
    signals.write("unloaded", "");
  }};
  CHECK(tb::in_child([&] {
    signals.write("forked", "");
    await("unloaded");
    return exchange->fails_with("opened before a fork") && exchange->works();
  }));
}
