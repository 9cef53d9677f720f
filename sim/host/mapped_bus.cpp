#include "sim/host/mapped_bus.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <cstring>
#include <stdexcept>
#include <thread>

#include "driver/pkcore_registers.h"

namespace sim {

namespace {

constexpr off_t mapped_bytes = 64 * 1024;

class MappedBus : public RegisterBus {
 public:
  explicit MappedBus(std::string path) : path_{std::move(path)} {
    descriptor_ = open(path_.c_str(), O_RDWR | O_SYNC | O_CLOEXEC);
    if (descriptor_ < 0) fail(std::strerror(errno));
    try {
      map();
    } catch (const std::runtime_error&) {
      release();
      throw;
    }
  }
  MappedBus(const MappedBus&) = delete;
  MappedBus& operator=(const MappedBus&) = delete;
  ~MappedBus() override { release(); }

  uint32_t read32(uint32_t offset) override { return words()[offset / 4]; }

  void write32(uint32_t offset, uint32_t value) override {
    polls_ = 0;
    words()[offset / 4] = value;
  }

  void wait() override {
    if (polls_++ >= quick_polls) std::this_thread::sleep_for(std::chrono::microseconds{100});
  }

  // Those that sleep take at least 5 s: ten times the longest operation at 50 MHz.
  uint32_t max_polls() const override { return quick_polls + 50'000; }

 private:
  // A curve operation is over sooner than a sleep.
  static constexpr uint32_t quick_polls = 1000;

  void map() {
    if (flock(descriptor_, LOCK_EX | LOCK_NB) != 0) fail("another program is using it");
    // The kernel refuses a UIO region that is too short, but not a file.
    struct stat file {};
    if (fstat(descriptor_, &file) == 0 && S_ISREG(file.st_mode) && file.st_size < mapped_bytes) {
      fail("it is shorter than the accelerator's 64 KiB");
    }
    memory_ = mmap(nullptr, mapped_bytes, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor_, 0);
    if (memory_ == MAP_FAILED) fail(std::string{"cannot map 64 KiB: "} + std::strerror(errno));
    if (words()[PK_REG_ID / 4] != PK_VALUE_ID) fail("no pkcore accelerator is there");
  }

  void release() {
    if (memory_ != MAP_FAILED) munmap(memory_, mapped_bytes);
    close(descriptor_);
  }

  volatile uint32_t* words() const { return static_cast<volatile uint32_t*>(memory_); }
  [[noreturn]] void fail(const std::string& cause) const {
    throw std::runtime_error{path_ + ": " + cause};
  }

  std::string path_;
  int descriptor_ = -1;
  void* memory_ = MAP_FAILED;
  uint32_t polls_ = 0;
};

}  // namespace

std::unique_ptr<RegisterBus> open_mapped(const std::string& path) {
  return std::make_unique<MappedBus>(path);
}

}  // namespace sim
