// The UART bridge and the host's link, joined by a cable that damages what a test tells it to.
#include <functional>
#include <utility>

#include "sim/accelerator/serial/link.h"
#include "sim/accelerator/serial/port_error.h"
#include "tb_cpp/support/support.h"
#include "tb_cpp/support/uart.h"

namespace {

using namespace std::string_literals;
using sim::serial::frame;
using Words = std::vector<uint32_t>;
using Damage = std::function<void(std::string&)>;

constexpr int all_passed = 7;
constexpr int longest_silence = 1500;  // in bits: a frame of 250 writes to a stalling slave

// Time is the model's: a wait ends when the model has fallen silent.
struct Cable : sim::serial::Line {
  explicit Cable(const std::string& name = "bridge_4", double bit_ticks = 4)
      : model{name}, uart{model, bit_ticks} {
    model["health"].set(all_passed);
    reset();
  }

  void reset() {
    model["rst"].set(1);
    uart.hold(true, 2);
    model["rst"].set(0);
  }

  std::string name() const override { return "cable"; }
  unsigned baud() const override { return 1'000'000; }

  void send(const std::string& bytes) override {
    std::string sent = bytes;
    if (to_board) to_board(sent);
    ++frames;
    uart.send(sent);
  }

  std::string receive(sim::serial::Clock::time_point /*deadline*/) override {
    std::string bytes = uart.listen_for_frame(longest_silence);
    if (to_host && !bytes.empty()) to_host(bytes);
    return bytes;
  }

  // A request's reply, without the link.
  std::string ask(const std::string& message) {
    uart.send(frame(message));
    return uart.listen(longest_silence);
  }

  unsigned long count(const std::string& pin) const { return model[pin].get().get_ui(); }

  sim::Model model;
  tb::Uart uart;
  Damage to_board, to_host;
  int frames = 0;
};

Words random_words(size_t count) {
  // Flags and escapes among them.
  Words words{0x7e7d7e7d, 0x7d5e207e};
  while (words.size() < count) words.push_back(tb::random_bits(32).get_ui());
  words.resize(count);
  return words;
}

void write(sim::serial::Link& link, uint32_t address, const Words& words) {
  for (size_t i = 0; i < words.size(); ++i) link.write(address + 4 * i, words[i]);
}

std::string failure(const std::function<void()>& action) {
  try {
    action();
  } catch (const sim::PortError& error) {
    return error.what();
  }
  return "none";
}

}  // namespace

TEST_CASE("frames carry the standard CRC-32") {
  CHECK(sim::serial::crc32("123456789") == 0xcbf43926);
  CHECK(frame("\0"s) == "\x7e\x00\x8d\xef\x02\xd2\x7e"s);
}

TEST_CASE("writes are batched, and ride with the next read") {
  Cable cable;
  sim::serial::Link link{cable};
  link.greet();

  const Words words = random_words(256);
  write(link, 0x100, {words[0], words[1]});
  link.write(0x20, words[2]);
  CHECK(cable.frames == 1);
  CHECK(link.read(0x100, 2) == Words{words[0], words[1]});
  CHECK(cable.frames == 2);
  CHECK(link.read(0x20, 1) == Words{words[2]});

  cable.frames = 0;
  write(link, 0, words);
  CHECK(link.read(0, 256) == words);
  CHECK(cable.frames == 3);
  CHECK(cable.count("writes") == 3 + 256);
}

TEST_CASE("a frame fills up at any point of a batch") {
  Cable cable;
  sim::serial::Link link{cable};
  const size_t scattered = GENERATE(0, 1, 2, 3, 145, 146);
  const Words words = random_words(256);
  for (size_t run = 248; run <= 256; run += scattered > 3 ? 8 : 1) {
    const auto before = cable.count("writes");
    for (size_t i = 0; i < scattered; ++i) link.write(0, i);
    write(link, 0, {words.begin(), words.begin() + run});
    CHECK(link.read(4 * (run - 1), 1) == Words{words[run - 1]});
    CHECK(cable.count("writes") == before + scattered + run);
  }
}

TEST_CASE("any byte may be lost or damaged, either way, and each access still happens once") {
  const bool to_board = GENERATE(true, false);
  const int kind = GENERATE(range(0, 6));
  Cable cable;
  sim::serial::Link link{cable};
  link.greet();

  bool past_the_end = false;
  unsigned long rounds = 0;
  for (size_t place = 0; !past_the_end; ++place, ++rounds) {
    CAPTURE(to_board, kind, place);
    bool spent = false;
    (to_board ? cable.to_board : cable.to_host) = [&](std::string& bytes) {
      if (std::exchange(spent, true)) return;
      past_the_end = place >= bytes.size();
      if (past_the_end) return;
      if (kind == 0) bytes.erase(place, 1);
      if (kind == 1) bytes[place] ^= 1 << tb::random_int(0, 7);
      if (kind == 2) bytes[place] = sim::serial::flag;
      if (kind == 3) bytes[place] = sim::serial::escape;
      if (kind == 4) bytes.insert(place, 1, bytes[place]);
      if (kind == 5) bytes.resize(place);
    };
    const Words words = random_words(4);
    write(link, 0x7c, words);
    REQUIRE(link.read(0x7c, 4) == words);
    REQUIRE(cable.count("writes") == 4 * (rounds + 1));
    REQUIRE(cable.count("reads") == 4 * (rounds + 1));
  }
  CHECK(rounds > 24);
  CHECK(cable.frames > 1 + static_cast<int>(rounds) + 20);  // the damage did take effect
}

TEST_CASE("a late reply is not taken for the next, while the sequence numbers wrap") {
  Cable cable;
  sim::serial::Link link{cable};
  std::string late;
  // Each reply comes after the request was repeated, and the repeat's reply later still.
  cable.to_host = [&](std::string& bytes) { std::swap(bytes, late); };
  for (uint32_t i = 0; i < 300; ++i) {
    link.write(8, i);
    REQUIRE(link.read(8, 1) == Words{i});
  }
  CHECK(cable.count("writes") == 300);
}

TEST_CASE("a new host's first request is run, though it has the last one's number") {
  Cable cable;
  for (const uint32_t word : {1, 2}) {
    sim::serial::Link link{cable};
    link.write(0, word);
    CHECK(link.read(0, 1) == Words{word});
  }
}

TEST_CASE("noise, glitches, a break and an endless frame cause no access and no reply") {
  Cable cable;
  sim::serial::Link link{cable};
  link.greet();
  for (int i = 0; i < 3000; ++i) cable.uart.hold(i % 2 == 1, tb::random_int(1, 20) / 4.0);
  cable.uart.hold(false, 100);
  cable.uart.hold(true, 20);
  cable.uart.send(frame(""));
  cable.uart.send(frame("\x01\x80\0\0abcd"s + std::string(1013, '\0')));
  CHECK(cable.uart.listen(longest_silence).empty());
  CHECK(cable.count("writes") + cable.count("reads") == 0);

  link.write(0, 5);
  CHECK(link.read(0, 1) == Words{5});
  CHECK(cable.frames == 2);
}

TEST_CASE("the bridge answers each kind of request as documented") {
  Cable cable;
  CHECK(cable.ask("\x01\x80\0\0abcd"s) == frame("\x01\x02"));
  CHECK(cable.ask("\x01\x80\0\0abcd"s) == frame("\x01\x02"));
  CHECK(cable.count("writes") == 0);
  CHECK(cable.ask("\0"s) == frame("\0\x07\0"s));
  CHECK(cable.ask("\x01") == frame("\x01\0"s));
  CHECK(cable.ask("\x02\x81\x10\0abcdefgh\0\x14\0"s) == frame("\x02"s + "efgh\0"s));
  CHECK(cable.ask("\x03\0\x10\0\0\0\x04\0\x10\0"s) == frame("\x03"s + "abcd\0\0\0\0abcd\0"s));

  const std::string whole = "\x80\0\0abcd"s;
  for (size_t cut = 1; cut < whole.size(); ++cut) {
    const std::string sequence(1, 10 + cut);
    CHECK(cable.ask(sequence + whole.substr(0, cut)) == frame(sequence + '\x01'));
  }
  CHECK(cable.count("writes") == 2);

  // 254 words fill a reply.
  for (const char last : {'\x7d', '\x7e'}) {
    sim::serial::FrameReader reader;
    std::string reply;
    for (const char byte : cable.ask(last + "\x7f\0\0"s + last + "\0\0"s)) {
      reply = reader.take(byte).value_or("");
    }
    REQUIRE(reply.size() == 1018);
    CHECK(reply.back() == (last == '\x7d' ? 0 : 1));
  }
}

TEST_CASE("a bit time of 50 cycles suits a host that is 3% fast or slow") {
  Cable cable{"bridge_50", GENERATE(48.5, 51.5)};
  sim::serial::Link link{cable};
  const Words words = random_words(32);
  write(link, 0, words);
  CHECK(link.read(0, words.size()) == words);
  CHECK(cable.frames == 2);
}

TEST_CASE("each fault of the link is named, and the next access works") {
  Cable cable;
  sim::serial::Link link{cable};
  link.greet();
  const auto next_failure = [&] { return failure([&] { link.read(0, 1); }); };

  SECTION("a reset") {
    cable.reset();
    CHECK(next_failure() == "cable: the board was reset during the operation");
  }
  SECTION("a cut cable") {
    cable.to_board = [](std::string& bytes) { bytes.clear(); };
    CHECK(tb::contains(next_failure(), "stopped answering"));
    CHECK(tb::contains(next_failure(), "no answer"));
  }
  SECTION("garbage") {
    cable.to_host = [](std::string& bytes) { bytes = "login: "; };
    CHECK(tb::contains(next_failure(), "no reply"));
  }
  SECTION("another protocol") {
    cable.to_host = [](std::string& bytes) { bytes = frame("\x01\0\0"s); };
    CHECK(tb::contains(next_failure(), "protocol"));
  }
  SECTION("a failed self-test") {
    cable.model["health"].set(2);
    CHECK(failure([&] { link.greet(); }) ==
          "cable: the board failed its self-test: ladder, montgomery");
    CHECK(tb::contains(next_failure(), "self-test"));
  }

  cable.to_board = cable.to_host = nullptr;
  cable.model["health"].set(all_passed);
  link.write(0, 9);
  CHECK(link.read(0, 1) == Words{9});
}
