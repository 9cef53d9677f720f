// pksim --port against the Arty's top level, on a pseudo-terminal that each test opens.
#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <functional>
#include <future>

#include "driver/pkcore_registers.h"
#include "golden/binary_curve.h"
#include "golden/modular.h"
#include "golden/sha2.h"
#include "sim/accelerator/serial/frame.h"
#include "sim/accelerator/serial/terminal.h"
#include "sim/base/curve.h"
#include "sim/base/octets.h"
#include "sim/base/text.h"
#include "tb_cpp/support/host.h"
#include "tb_cpp/support/key_support.h"
#include "tb_cpp/support/support.h"
#include "tb_cpp/support/uart.h"

namespace {

using golden::Int;
using sim::to_hex;
using tb::contains;

enum class Fault { none, ladder, adder, koblitz, montgomery, silence, hash };

// Only `whole` and `prime` run the self-test's part for Curve25519, which is most of its time.
enum class Design { hurried, whole, prime };

constexpr unsigned all_passed = 0b1111;
constexpr int bit_ticks = 8;           // four cycles of the core, at half the board's clock
constexpr int longest_silence = 1500;  // in bits: a full frame of writes
constexpr int self_test_bits = 60'000;

class Board {
 public:
  explicit Board(Fault fault = Fault::none, Design design = Design::hurried)
      : model_{design == Design::prime ? "arty_prime" : "arty",
               {sim::Profile::lean, tb::random_int(1, 1000)}} {
    REQUIRE(master_ >= 0);
    REQUIRE(grantpt(master_) + unlockpt(master_) == 0);
    port = ptsname(master_);
    // While this end is open, the other sees no hang-up between two runs of pksim.
    slave_ = open(port.c_str(), O_RDWR | O_NOCTTY | O_CLOEXEC);
    fcntl(master_, F_SETFD, FD_CLOEXEC);
    model_["rst_n"].set(1);
    model_["hurry"].set(design == Design::hurried ? 1 : 0);
    plant(fault);
    uart_.hold(true, 2);
  }
  Board(const Board&) = delete;
  ~Board() {
    unplug();
    close(slave_);
  }

  void plant(Fault fault) { model_["fault"].set(static_cast<int>(fault)); }
  unsigned leds() const { return model_["led"].get().get_ui(); }
  void unplug() { close(std::exchange(master_, -1)); }

  void press_reset() {
    model_["rst_n"].set(0);
    uart_.hold(true, 1);
    model_["rst_n"].set(1);
    uart_.hold(true, 1);
  }

  // Runs until one of these LEDs is lit, and says whether that happened.
  bool await_led(unsigned mask) {
    for (int bits = 0; bits < self_test_bits && (leds() & mask) == 0; ++bits) {
      uart_.hold(true, 1);
      awaited_cycles += bit_ticks / 2;
    }
    return (leds() & mask) != 0;
  }

  void await_ready() {
    await_led(0b1000);
    REQUIRE(leds() == all_passed);
  }

  // Runs until a failed self-test has ended, and sees the last LED both lit and dark.
  void await_blinking() {
    model_["flash"].set(1);
    CHECK(await_led(0b1000));
    model_["flash"].set(0);
    uart_.hold(true, 2);
    CHECK((leds() & 0b1000) == 0);
  }

  // Runs a user of this board's port, and plays the cable meanwhile.
  template <class Action>
  auto serve(Action action) {
    auto finished = std::async(std::launch::async, action);
    while (finished.wait_for(std::chrono::milliseconds{master_ < 0 ? 10 : 0}) !=
           std::future_status::ready) {
      if (master_ >= 0) carry_request();
    }
    return finished.get();
  }

  tb::Finished pksim(std::vector<std::string> arguments) {
    arguments.insert(arguments.end(), {"--port", port, "--json"});
    return serve([&] { return tb::pksim(arguments); });
  }

  void reply(const std::string& bytes) const {
    REQUIRE(write(master_, bytes.data(), bytes.size()) == std::ssize(bytes));
  }

  std::string port;
  int requests = 0;
  int awaited_cycles = 0;  // of the core, in await_led()
  std::function<void(std::string&)> to_board, to_host;

 private:
  // The model is a thousand times slower than a board, so the host repeats itself meanwhile. Only
  // its latest frame counts.
  std::string latest_frame() {
    std::array<char, 4096> bytes{};
    pollfd ready{master_, POLLIN, 0};
    for (int wait_ms = 10; poll(&ready, 1, wait_ms) > 0; wait_ms = 0) {
      const ssize_t count = read(master_, bytes.data(), bytes.size());
      REQUIRE(count > 0);
      waiting_.append(bytes.data(), count);
    }
    if (waiting_.empty() ||
        std::count(waiting_.begin(), waiting_.end(), sim::serial::flag) % 2 != 0)
      return {};
    const std::string frames = std::exchange(waiting_, {});
    return frames.substr(frames.rfind(sim::serial::flag, frames.size() - 2));
  }

  void carry_request() {
    std::string request = latest_frame();
    if (request.empty() || request == answered_) return;
    ++requests;
    const std::string intact = request;
    if (to_board) to_board(request);
    if (master_ < 0 || request.empty()) return;

    uart_.send(request);
    const std::string answer = uart_.listen_for_frame(longest_silence);
    std::string delivered = answer;
    if (to_host && !answer.empty()) to_host(delivered);
    // A greeting, with sequence number 0, may be the next host's.
    answered_ = !answer.empty() && delivered == answer && intact[1] != 0 ? intact : "";
    reply(delivered);
  }

  sim::Model model_;
  tb::Uart uart_{model_, bit_ticks};
  int master_ = posix_openpt(O_RDWR | O_NOCTTY);
  int slave_ = -1;
  std::string waiting_;
  std::string answered_;  // the last request, if its reply got through
};

// The JSON of a point.
std::string coordinates(const golden::Point& point) {
  return fmt::format(R"("x":"{}","y":"{}")", to_hex(point.x, 163), to_hex(point.y, 163));
}

void check_product(Board& board) {
  const auto& curve = golden::binary_curve("B-163");
  const Int k = tb::random_bits(163);
  const auto finished = board.pksim({"pmul", "--curve", "B-163", "--k", to_hex(k)});
  CAPTURE(finished.out);
  CHECK(finished.exit_code == 0);
  CHECK(contains(finished.out, coordinates(curve.multiply(k, curve.generator))));
}

void check_refusal(const tb::Finished& finished, const std::string& cause) {
  CAPTURE(finished.out, cause);
  CHECK(finished.exit_code == 2);
  CHECK(contains(finished.out, R"("status":"bad_input")"));
  CHECK(contains(finished.out, cause));
}

void check_digest(Board& board) {
  const tb::TempDir dir;
  const std::string message(700, 'a');
  const auto finished =
      board.pksim({"digest", "--hash", "sha384", "--in", dir.write("in", message)});
  CAPTURE(finished.out);
  CHECK(contains(finished.out, to_hex(sim::from_octets(golden::sha2(384, message)))));
}

// A section of KeyPair.rsp with one record.
std::string key_pair(const std::string& curve_name, const Int& error = 0) {
  const auto& curve = sim::curve_named(curve_name);
  const Int d = tb::random_secret(curve);
  const golden::Point q = curve.multiply(d, curve.generator);
  return fmt::format("[{}]\n\nN = 1\n\nd = {}\nQx = {}\nQy = {}\n\n", curve_name,
                     to_hex(d, curve.bits()), to_hex(q.x, curve.bits()),
                     to_hex(q.y ^ error, curve.bits()));
}

}  // namespace

TEST_CASE("the board passes its self-test, and then each engine answers pksim") {
  Board board{Fault::none, Design::whole};
  for (const unsigned lit : {0b0001, 0b0011, 0b0111}) {
    board.await_led(~board.leds());
    CHECK((board.leds() & 0b0111) == lit);
  }
  board.await_ready();
  CHECK(board.awaited_cycles < 150'000);

  // Of some eighty words written, none takes a round trip of its own. The rest are mostly polls.
  check_product(board);
  CHECK(board.requests < 40);

  const auto& curve = golden::binary_curve("K-163");
  const Int k = tb::random_bits(163);
  const Int l = tb::random_bits(163);
  const golden::Point q = curve.multiply(tb::random_below(curve.order), curve.generator);
  const auto sum = board.pksim({"dmul", "--curve", "K-163", "--k", to_hex(k), "--l", to_hex(l),
                                "--qx", to_hex(q.x), "--qy", to_hex(q.y)});
  CHECK(contains(sum.out,
                 coordinates(curve.add(curve.multiply(k, curve.generator), curve.multiply(l, q)))));

  // The operands fill more than one frame, and the result more than one of the driver's blocks.
  const Int m = tb::random_bits(4096) | golden::power_of_two(4095) | 1;
  const Int base = tb::random_below(m);
  const auto power =
      board.pksim({"modexp", "--base", to_hex(base), "--exp", "3", "--public", "--mod", to_hex(m)});
  CAPTURE(power.out);
  CHECK(contains(power.out, to_hex(golden::modular_power(base, 3, m))));

  const auto refused =
      board.pksim({"pmul", "--curve", "B-163", "--k", "1", "--x", "1", "--y", "1"});
  CHECK(refused.exit_code == 1);
  CHECK(contains(refused.out, "not_on_curve"));

  check_digest(board);
}

TEST_CASE("the prime board passes its self-test, and has all but the binary curves") {
  Board board{Fault::none, Design::prime};
  for (const unsigned lit : {0b0100, 0b0110, 0b0111}) {
    board.await_led(~board.leds());
    CHECK((board.leds() & 0b0111) == lit);
  }
  board.await_ready();
  CHECK(board.awaited_cycles < 100'000);
  check_digest(board);

  const tb::TempDir dir;
  const std::string key = dir / "key.pem", message = dir.write("message", "from the board");
  tb::run({"openssl", "genpkey", "-algorithm", "ed25519", "-out", key});
  CHECK(board.pksim({"sign", "--key", key, "--in", message, "--out", dir / "sig"}).exit_code == 0);
  CHECK(tb::run({"openssl", "pkeyutl", "-verify", "-rawin", "-inkey", key, "-in", message,
                 "-sigfile", dir / "sig"})
            .exit_code == 0);

  const auto vectors =
      board.pksim({"vectors", dir.write("keys.rsp", key_pair("B-163") + key_pair("P-256"))});
  CHECK(contains(vectors.out, R"("passed":1,"failed":0,"skipped":1)"));
  CHECK(contains(board.pksim({"pmul", "--curve", "B-163", "--k", "1"}).out, "unsupported"));
}

TEST_CASE("a failure on Curve25519 shows on the prime board's LEDs, and pksim names it") {
  Board board{Fault::none, Design::prime};
  REQUIRE(board.await_led(0b0100));
  board.plant(Fault::montgomery);
  board.await_blinking();
  check_refusal(board.pksim({"pmul", "--curve", "P-256", "--k", "1"}), "self-test: curve25519\"");
  CHECK(board.leds() == 0b101);
}

TEST_CASE("the board signs for OpenSSL, and runs vector files") {
  Board board;
  board.await_ready();
  const tb::TempDir dir;

  const std::string key = dir / "key.pem";
  const std::string message = dir.write("message", "from the board");
  const char* curve = tb::openssl_has("K-163") ? "sect163k1" : "secp224r1";
  tb::run({"openssl", "ecparam", "-name", curve, "-genkey", "-noout", "-out", key});
  CHECK(board.pksim({"sign", "--key", key, "--in", message, "--out", dir / "sig"}).exit_code == 0);
  CHECK(
      tb::run({"openssl", "dgst", "-sha256", "-prverify", key, "-signature", dir / "sig", message})
          .exit_code == 0);

  const std::string good =
      key_pair("B-163") + key_pair("K-163") + key_pair("B-233") + key_pair("P-192");
  const auto passed = board.pksim({"vectors", dir.write("good.rsp", good), "--jobs", "2"});
  CAPTURE(passed.out);
  CHECK(passed.exit_code == 0);
  CHECK(contains(passed.out, R"("passed":3,"failed":0,"skipped":1)"));

  const auto failed = board.pksim({"vectors", dir.write("bad.rsp", key_pair("B-163", 1))});
  CHECK(failed.exit_code == 1);
  CHECK(contains(failed.out, R"("passed":0,"failed":1)"));
}

TEST_CASE("pksim recovers from lost and damaged bytes, in either direction") {
  Board board;
  board.await_ready();
  // Of any three tries in a row, one gets through.
  int losses = 0;
  int flips = 0;
  const auto damage = [&](std::string& bytes) {
    const int place = tb::random_int(0, static_cast<int>(bytes.size()) - 1);
    if (board.requests % 2 == 0) {
      bytes.erase(place, 1);
      ++losses;
    } else {
      bytes[place] ^= 1 << tb::random_int(0, 7);
      ++flips;
    }
  };
  board.to_board = [&](std::string& bytes) {
    if (board.requests % 3 == 1) damage(bytes);
  };
  board.to_host = [&](std::string& bytes) {
    if (board.requests % 3 == 2) damage(bytes);
  };
  check_product(board);
  CHECK(losses > 4);
  CHECK(flips > 4);
}

TEST_CASE("a failing engine shows on the LEDs, and pksim names it") {
  const auto [fault, lit, name] =
      GENERATE(table<Fault, unsigned, std::string>({{Fault::ladder, 0b110, "ladder"},
                                                    {Fault::adder, 0b110, "ladder"},
                                                    {Fault::koblitz, 0b101, "koblitz"},
                                                    {Fault::montgomery, 0b011, "montgomery"},
                                                    {Fault::hash, 0b111, "hash"}}));
  Board board{fault};
  board.await_blinking();
  check_refusal(board.pksim({"pmul", "--curve", "B-163", "--k", "1"}),
                "the board failed its self-test: " + name + '"');
  CHECK(board.leds() == lit);
}

TEST_CASE("the self-test ends when an engine hangs, and the button starts it again") {
  Board board;
  REQUIRE(board.await_led(0b0010));
  board.plant(Fault::silence);
  board.await_blinking();
  check_refusal(board.pksim({"pmul", "--curve", "B-163", "--k", "1"}),
                "self-test: montgomery, hash");

  board.plant(Fault::none);
  board.press_reset();
  CHECK(board.leds() == 0);
  board.await_ready();
}

TEST_CASE("a reset or a pulled cable ends a run of vectors with its cause") {
  Board board;
  board.await_ready();
  const tb::TempDir dir;
  const std::string file = dir.write("keys.rsp", key_pair("B-163"));

  // The first request that is long is the one that starts the ladder.
  bool pressed = false;
  board.to_board = [&](std::string& bytes) {
    if (bytes.size() < 100 || std::exchange(pressed, true)) return;
    board.press_reset();
    board.await_ready();
  };
  check_refusal(board.pksim({"vectors", file}), "the board was reset");
  check_product(board);

  board.to_board = [&](std::string& bytes) {
    if (bytes.size() >= 100) board.unplug();
  };
  check_refusal(board.pksim({"vectors", file}), "the device is gone");
}

TEST_CASE("pksim gives up on an accelerator that stays busy") {
  Board board;
  board.await_ready();
  // The model would take minutes over so many polls. From the start of the ladder on, each request
  // reads the status, and the cable answers it.
  bool started = false;
  sim::serial::FrameReader reader;
  board.to_board = [&](std::string& bytes) {
    started = started || bytes.size() >= 100;
    if (!started) return;
    for (const char byte : std::exchange(bytes, {})) {
      const auto request = reader.take(byte);
      if (request)
        board.reply(sim::serial::frame({request->front(), 1 << PK_STATUS_BUSY, 0, 0, 0, 0}));
    }
  };
  check_refusal(board.pksim({"pmul", "--curve", "B-163", "--k", "1"}), "does not finish");
}

TEST_CASE("a port that is no board is refused by name") {
  const tb::TempDir dir;
  const auto try_port = [](const std::string& port) {
    return tb::pksim({"pmul", "--curve", "B-163", "--k", "1", "--port", port, "--json"});
  };
  check_refusal(try_port(dir / "missing"), "missing: No such file");
  check_refusal(try_port(dir.write("file", "")), "file: not a serial device");

  const Board silent;
  check_refusal(try_port(silent.port + "@12345"), "no baud rate");
  check_refusal(try_port(silent.port + "@115200"), "no answer");
  const sim::serial::Terminal first_user{silent.port};
  check_refusal(try_port(silent.port), "another program is using it");
}

TEST_CASE("the core clock is the board's divided by any number, and the baud rate must suit it") {
  const tb::TempDir dir;
  // In place of pk_board: it prints the clock's stated rate, its period and the end of the reset.
  const std::string bench = dir.write("bench.v", R"(
    module pk_board #(parameter CLOCK_HZ = 0, BAUD = 0, PRIME = 0) (
        input clk, rst, uart_rx, output uart_tx, output [3:0] led);
      integer edges = 0, last;
      always @(posedge clk) begin
        if (rst === 0) $display("%0d Hz, %0d ns, %0d cycles", CLOCK_HZ, $time - last, edges);
        if (rst !== 1) $finish;
        edges = edges + 1;
        last = $time;
      end
    endmodule
    module bench #(parameter N = 0);
      reg clk = 0;
      initial repeat (1000) #5 clk = !clk;
      pk_arty_a7 #(.CLOCK_DIVIDE(N)) arty (.clk(clk), .rst_n(1'b1));
    endmodule)");
  for (const int divisor : {1, 2, 3, 4, 7}) {
    tb::run({"iverilog", "-o", dir / "bench", fmt::format("-Pbench.N={}", divisor), bench,
             "rtl/board/pk_arty_a7.v", "rtl/board/pk_reset_sync.v"});
    CHECK(contains(tb::run({"vvp", dir / "bench"}).out,
                   fmt::format("{} Hz, {} ns, 18 cycles", 100'000'000 / divisor, 10 * divisor)));
  }

  // 50 MHz / 17 is 2.0% below 3,000,000 baud, and 50 MHz / 13 is 3.8% below 4,000,000.
  const auto elaborate = [](const std::string& baud) {
    const auto finished = tb::run({"iverilog", "-t", "null", "-y", "rtl/board",
                                   "-Ppk_board.BAUD=" + baud, "rtl/board/pk_board.v"});
    return finished.err + finished.out;
  };
  CHECK_FALSE(contains(elaborate("3000000"), "ERROR_"));
  CHECK(contains(elaborate("4000000"), "ERROR_pk_board_BAUD"));
}

TEST_CASE("the host library opens a board's port, and names a cable that is pulled") {
  Board board;
  board.await_ready();
  std::optional<tb::Host> host;
  CHECK(board.serve([&] { return host.emplace(board.port.c_str()).computes(); }));
  CHECK(host->error().empty());
  board.unplug();
  CHECK_FALSE(host->computes());
  CHECK(contains(host->error(), board.port + ": the device is gone"));
}
