#include "device.h"

#include <pthread.h>

#include <cstdlib>
#include <mutex>

#include "bytes.h"
#include "errors.h"
#include "log.h"
#include "pkcore_host.h"

namespace provider {

namespace {

class Device {
 public:
  explicit Device(const std::string& name) : name_{name}, host_{pk_host_open(name.c_str())} {
    const pk_status status = pk_init(&driver_, pk_host_platform(host_.get()));
    if (status != PK_OK) throw Failure{Reason::cannot_open, cause(status)};
  }
  Device(const Device&) = delete;
  // The engines keep private keys between calls.
  ~Device() { pk_zeroize(&driver_); }

  const std::string& name() const { return name_; }
  pk_device* driver() { return &driver_; }

  bool has_failed(pk_status status) const {
    return status == PK_NO_DEVICE || status == PK_TIMEOUT || status == PK_ABORTED ||
           pk_host_error(host_.get()) != nullptr;
  }

  std::string cause(pk_status status) const {
    const char* error = pk_host_error(host_.get());
    return error != nullptr ? error : name_ + ": " + pk_status_name(status);
  }

 private:
  std::string name_;
  Owned<pk_host, pk_host_close> host_;
  pk_device driver_{};
};

// Neither has a destructor: libcrypto tears providers down after this module's static objects.
std::mutex turn;
Device* device = nullptr;

void drop_device() {
  delete device;
  device = nullptr;
}

Device& opened(const std::string& name) {
  if (device != nullptr && device->name() != name) drop_device();
  if (device == nullptr) {
    device = new Device{name};
    // Registered after the first open, so that it runs while the simulator's statics are alive.
    [[maybe_unused]] static const int at_exit = std::atexit(close_device);
  }
  return *device;
}

// A fork waits for the operation in hand, so that the child inherits no held lock.
[[maybe_unused]] const int at_fork =
    pthread_atfork([] { turn.lock(); }, [] { turn.unlock(); }, [] { turn.unlock(); });

}  // namespace

bool on_device(const Settings& settings, const char* operation, const char* key_type,
               const DriverCall& call) {
  const std::lock_guard lock{turn};
  const Log log{settings.log()};
  Device& open = opened(settings.device());
  const pk_status status = call(open.driver());
  const uint32_t cycles = pk_engine_cycles(open.driver());
  if (open.has_failed(status)) {
    const std::string cause = open.cause(status);
    drop_device();
    throw Failure{Reason::device_failed, cause};
  }
  if (status == PK_UNSUPPORTED) return false;
  // The driver refuses some operands before any engine has started.
  if (cycles != 0) log.add(operation, key_type, cycles);
  if (status == PK_BAD_SIGNATURE) throw Failure{Reason::bad_signature};
  if (status != PK_OK) throw Failure{Reason::refused, pk_status_name(status)};
  return true;
}

void close_device() {
  const std::lock_guard lock{turn};
  drop_device();
}

}  // namespace provider
