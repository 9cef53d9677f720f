#include "sim/accelerator/serial/link.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "sim/accelerator/serial/port_error.h"

namespace sim::serial {

namespace {

using namespace std::chrono_literals;

enum class Result : uint8_t { ok, malformed, not_greeted };

constexpr uint8_t greeting = 0;  // a sequence number
constexpr uint8_t write_command = 0x80;
constexpr size_t max_words = 128;  // of one command
constexpr size_t command_bytes = 3;
constexpr size_t word_bytes = 4;
constexpr size_t max_commands = max_message - 1;  // bytes, after the sequence number

// The wait doubles with each attempt: 3 s in all for a greeting, and 13 s for a request. A USB
// adapter may hold a short reply back for 16 ms.
constexpr auto first_wait = 50ms;
constexpr int greeting_attempts = 6;
constexpr int request_attempts = 8;

// In the order of their bits in the answer to a greeting. The last two bits are set for a failure.
constexpr std::array engines{"ladder", "koblitz", "montgomery", "curve25519", "hash"};
constexpr uint8_t inverted_verdicts = 0b11000;

}  // namespace

void Link::greet() {
  const auto passed = static_cast<uint8_t>(exchange(greeting, "", 1).front() ^ inverted_verdicts);
  std::string failed;
  for (size_t i = 0; i < engines.size(); ++i) {
    if ((passed >> i & 1) == 0) failed += (failed.empty() ? "" : ", ") + std::string{engines[i]};
  }
  if (!failed.empty()) fail("the board failed its self-test: " + failed);
  greeted_ = true;
}

void Link::write(uint32_t address, uint32_t word) {
  if (commands_.size() + command_bytes + word_bytes > max_commands) flush();
  const bool extends = !commands_.empty() && address == next_address_ &&
                       commands_.size() < last_command_ + command_bytes + max_words * word_bytes;
  if (extends) {
    ++commands_[last_command_];
  } else {
    add_command(write_command, address);
  }
  append_number(commands_, word, word_bytes);
  next_address_ = address + word_bytes;
}

std::vector<uint32_t> Link::read(uint32_t address, size_t count) {
  std::vector<uint32_t> words;
  while (words.size() < count) {
    if (commands_.size() + command_bytes > max_commands) flush();
    const size_t part = std::min(count - words.size(), max_words);
    add_command(part - 1, address + words.size() * word_bytes);
    const std::string data = run_commands(part * word_bytes);
    for (size_t i = 0; i < part; ++i) words.push_back(word_at(data, i * word_bytes));
  }
  return words;
}

void Link::flush() {
  if (!commands_.empty()) run_commands(0);
}

void Link::add_command(uint8_t command, uint32_t address) {
  if (address > 0xffff) fail(fmt::format("the bridge has no address {:#x}", address));
  last_command_ = commands_.size();
  append_number(commands_, command | address << 8, command_bytes);
}

std::string Link::run_commands(size_t data_bytes) {
  const std::string commands = std::exchange(commands_, {});
  if (!greeted_) greet();
  sequence_ = sequence_ % 255 + 1;
  return exchange(sequence_, commands, data_bytes);
}

// A reply is the sequence number, the data and the result. One with another number answers an
// earlier request that was repeated.
std::string Link::exchange(uint8_t sequence, const std::string& commands, size_t data_bytes) {
  const std::string request = frame(static_cast<char>(sequence) + commands);
  // Ten bits to a byte, and at worst each byte of the reply is escaped.
  const auto on_the_wire = 10'000'000us * (request.size() + 2 * (data_bytes + 7)) / line_.baud();
  const int attempts = sequence == greeting ? greeting_attempts : request_attempts;

  size_t heard = 0;
  for (int attempt = 0; attempt < attempts; ++attempt) {
    line_.send(request);
    const Clock::time_point deadline = Clock::now() + on_the_wire + first_wait * (1 << attempt);
    for (std::string bytes; !(bytes = line_.receive(deadline)).empty();) {
      heard += bytes.size();
      for (const char byte : bytes) {
        const auto reply = reader_.take(byte);
        if (!reply || reply->size() < 2 || static_cast<uint8_t>(reply->front()) != sequence)
          continue;
        const auto result = static_cast<Result>(reply->back());
        if (result == Result::not_greeted) fail("the board was reset during the operation");
        if (result != Result::ok || reply->size() != data_bytes + 2) {
          fail("the board does not speak this version of the protocol");
        }
        return reply->substr(1, data_bytes);
      }
    }
  }

  if (heard > 0) {
    fail(fmt::format(
        "{} bytes came, but no reply; is this the board's port, and does it run at {} baud?", heard,
        line_.baud()));
  }
  if (sequence != greeting) fail("the board stopped answering");
  fail(fmt::format(
      "no answer; is the board programmed, is this its port, and does it run at {} baud?",
      line_.baud()));
}

void Link::fail(const std::string& cause) {
  commands_.clear();
  greeted_ = false;
  throw PortError{line_.name() + ": " + cause};
}

}  // namespace sim::serial
