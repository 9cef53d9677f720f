#include "sim/accelerator/serial/terminal.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <map>

#include "sim/accelerator/serial/port_error.h"
#include "sim/base/text.h"

#ifdef __linux__
#include <linux/serial.h>
#endif

namespace sim::serial {

namespace {

constexpr std::chrono::seconds send_limit{5};

const std::map<unsigned, speed_t>& speeds() {
  static const std::map<unsigned, speed_t> all{
      {9600, B9600},       {19200, B19200},     {38400, B38400},
      {57600, B57600},     {115200, B115200},   {230400, B230400},
#ifdef __linux__
      {460800, B460800},   {500000, B500000},   {921600, B921600},
      {1000000, B1000000}, {2000000, B2000000}, {3000000, B3000000},
#endif
  };
  return all;
}

// Asks a USB adapter to pass short replies on at once. Other devices refuse, which does no harm.
void ask_for_low_latency([[maybe_unused]] int descriptor) {
#ifdef __linux__
  serial_struct settings{};
  if (ioctl(descriptor, TIOCGSERIAL, &settings) != 0) return;
  settings.flags |= ASYNC_LOW_LATENCY;
  ioctl(descriptor, TIOCSSERIAL, &settings);
#endif
}

bool try_again() { return errno == EAGAIN || errno == EINTR; }

}  // namespace

Terminal::Terminal(const std::string& port) : device_{port.substr(0, port.rfind('@'))} {
  if (device_.empty()) throw PortError{"the serial port has no name"};
  const std::string rate =
      device_ == port ? std::to_string(baud_) : port.substr(device_.size() + 1);
  std::string known;
  baud_ = 0;
  for (const auto& speed : speeds()) {
    known += ' ' + std::to_string(speed.first);
    if (rate == std::to_string(speed.first)) baud_ = speed.first;
  }
  if (baud_ == 0) fail("no baud rate " + excerpt(rate) + "; after @ comes one of" + known);

  descriptor_ = open(device_.c_str(), O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC);
  if (descriptor_ < 0) {
    const char* hint = errno == EACCES ? "; join the device's group, often dialout" : "";
    fail(std::string{std::strerror(errno)} + hint);
  }
  try {
    configure();
  } catch (const PortError&) {
    close(descriptor_);
    throw;
  }
}

Terminal::~Terminal() { close(descriptor_); }

void Terminal::configure() {
  termios settings{};
  if (tcgetattr(descriptor_, &settings) != 0) fail("not a serial device");
  if (flock(descriptor_, LOCK_EX | LOCK_NB) != 0) fail("another program is using it");

  cfmakeraw(&settings);
  settings.c_iflag &= ~(IXOFF | IXANY);
  // Without HUPCL, DTR stays as it is between runs: some boards wire it to their reset.
  settings.c_cflag = (settings.c_cflag & ~(CSTOPB | CRTSCTS | HUPCL)) | CLOCAL | CREAD;
  const speed_t speed = speeds().at(baud_);
  if (cfsetspeed(&settings, speed) != 0 || tcsetattr(descriptor_, TCSANOW, &settings) != 0 ||
      tcgetattr(descriptor_, &settings) != 0 || cfgetospeed(&settings) != speed) {
    fail("it cannot run at " + std::to_string(baud_) + " baud");
  }
  ask_for_low_latency(descriptor_);
  tcflush(descriptor_, TCIOFLUSH);
}

void Terminal::send(const std::string& bytes) {
  const auto deadline = Clock::now() + send_limit;
  for (size_t sent = 0; sent < bytes.size();) {
    if (!await(POLLOUT, deadline)) fail("the device takes no data");
    const ssize_t count = write(descriptor_, bytes.data() + sent, bytes.size() - sent);
    if (count < 0 && !try_again()) fail("the device is gone");
    if (count > 0) sent += count;
  }
}

std::string Terminal::receive(Clock::time_point deadline) {
  std::array<char, 4096> bytes{};
  while (await(POLLIN, deadline)) {
    const ssize_t count = read(descriptor_, bytes.data(), bytes.size());
    if (count > 0) return {bytes.data(), static_cast<size_t>(count)};
    if (count == 0 || !try_again()) fail("the device is gone");
  }
  return {};
}

bool Terminal::await(short event, Clock::time_point deadline) const {
  for (auto now = Clock::now(); now < deadline; now = Clock::now()) {
    pollfd request{descriptor_, event, 0};
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - now);
    if (poll(&request, 1, static_cast<int>(left.count())) > 0) return true;
  }
  return false;
}

void Terminal::fail(const std::string& cause) const { throw PortError{device_ + ": " + cause}; }

}  // namespace sim::serial
