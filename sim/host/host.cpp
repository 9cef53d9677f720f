// From a device's name to its bus, behind the C interface of pkcore_host.h.
#include <pthread.h>
#include <sys/random.h>

#include <cstdlib>
#include <filesystem>
#include <optional>
#include <string>

#include "driver/pkcore_registers.h"
#include "sim/accelerator/bus_platform.h"
#include "sim/accelerator/joined_accelerator.h"
#include "sim/accelerator/serial/serial_bus.h"
#include "sim/accelerator/simulated_bus.h"
#include "sim/host/mapped_bus.h"
#include "sim/host/pkcore_host.h"

namespace sim {

namespace {

constexpr int default_field = 163;

// Counted in the child, which is quicker than asking for the process's id at each access.
unsigned forks = 0;
[[maybe_unused]] const int at_fork = pthread_atfork(nullptr, nullptr, [] { ++forks; });

// Hardware, which a fork does not copy, and which nobody flushes on the driver's behalf.
class RealBus : public RegisterBus {
 public:
  RealBus(std::string name, std::unique_ptr<RegisterBus> bus)
      : name_{std::move(name)}, bus_{std::move(bus)} {}

  uint32_t read32(uint32_t offset) override { return own().read32(offset); }
  // A command starts each program, and ends each call.
  void write32(uint32_t offset, uint32_t value) override {
    own().write32(offset, value);
    if (offset == PK_REG_CONTROL) bus_->flush();
  }
  bool has_bursts() const override { return bus_->has_bursts(); }
  void read_words(uint32_t offset, std::span<uint32_t> words) override {
    own().read_words(offset, words);
  }
  void wait() override { bus_->wait(); }
  uint32_t max_polls() const override { return bus_->max_polls(); }

 private:
  RegisterBus& own() {
    if (forks != forks_at_open_) throw std::runtime_error{name_ + ": it was opened before a fork"};
    return *bus_;
  }

  std::string name_;
  std::unique_ptr<RegisterBus> bus_;
  unsigned forks_at_open_ = forks;
};

std::unique_ptr<RegisterBus> simulated(Profile profile) {
  // A build with MODELS=... may lack the binary port.
  const int field = Model::exists("binary_port_163") ? default_field : 0;
  return std::make_unique<SimulatedBus>(joined_accelerator(profile, field), profile);
}

// udev's links lead to /dev/uioN.
bool is_mapped(const std::string& name) {
  std::error_code missing;
  const auto path = std::filesystem::weakly_canonical(name, missing);
  return path.filename().string().starts_with("uio") || is_regular_file(path, missing);
}

std::unique_ptr<RegisterBus> open_bus(const std::string& name) {
  if (name == "sim" || name == "sim:fast") return simulated(Profile::fast);
  if (name == "sim:lean") return simulated(Profile::lean);
  if (name.starts_with("sim:")) {
    throw std::runtime_error{name + ": the simulated devices are sim and sim:lean"};
  }
  return std::make_unique<RealBus>(name, is_mapped(name) ? open_mapped(name) : open_port(name));
}

bool system_random(std::span<uint8_t> bytes) {
  return getrandom(bytes.data(), bytes.size(), 0) == std::ssize(bytes);
}

bool is_given(const char* text) { return text != nullptr && *text != '\0'; }

}  // namespace

}  // namespace sim

struct pk_host {
  std::optional<sim::BusPlatform> platform;
  mutable std::string error;
};

pk_host* pk_host_open(const char* name) {
  auto* host = new (std::nothrow) pk_host;
  if (host == nullptr) return nullptr;
  if (!sim::is_given(name)) name = std::getenv("PKCORE_DEVICE");
  try {
    host->platform.emplace(sim::open_bus(sim::is_given(name) ? name : "sim"), sim::system_random);
  } catch (const std::exception& error) {
    host->error = error.what();
  }
  return host;
}

const pk_platform* pk_host_platform(pk_host* host) {
  static const pk_platform absent = [] {
    pk_platform platform{};
    platform.read = [](void*, uint32_t) { return uint32_t{0}; };
    platform.write = [](void*, uint32_t, uint32_t) {};
    platform.max_polls = 1;
    return platform;
  }();
  return host != nullptr && host->platform ? host->platform->get() : &absent;
}

const char* pk_host_error(const pk_host* host) {
  if (host == nullptr) return "out of memory";
  if (host->error.empty() && host->platform->failure) {
    try {
      std::rethrow_exception(host->platform->failure);
    } catch (const std::exception& error) {
      host->error = error.what();
    }
  }
  return host->error.empty() ? nullptr : host->error.c_str();
}

void pk_host_close(pk_host* host) { delete host; }
