// The hash engine pk_sha2, at its pins. Strings are bytes.
#pragma once

#include <map>
#include <string>
#include <string_view>

#include "sim/base/status.h"
#include "sim/model/model.h"

namespace sim {

class Sha2 {
 public:
  // The low three bits of `req_op`.
  enum class Kind { digest, update, finish, hmac, hmac_start, hmac_finish, nonce };
  // The values of `req_op` that have no choice of hash.
  static constexpr int zeroize = 15, ed25519_digest = 23, ed25519_start = 31;

  // The values of `wr_slot`.
  enum class Slot {
    state,
    message,
    head,
    reversed_head,
    first,
    second,
    order = state,
    randomness = head,
    private_key = first,
    digest = second,
  };
  static constexpr size_t slot_bytes = 512;

  struct Request {
    int op;
    size_t mod_bytes = 0, exp_bytes = 0, prime_bytes = 0;
    std::map<Slot, std::string> operands{};  // other slots keep what they hold
  };

  struct Response {
    Status status = Status::ok;
    bool rejected = false;  // every candidate for a nonce; the status is then `bad_input`
    std::string result{};
    uint64_t cycles = 0;
  };

  // Throws Error (unsupported) if this program lacks the model.
  explicit Sha2(const Setup& setup = {}) : Sha2{"sha2_fast", setup} {}
  Sha2(const std::string& model, const Setup& setup);

  // `bits` is a digest's length: 224, 256, 384 or 512. Throws Error (unsupported) for another.
  static int op(Kind kind, int bits);
  static size_t state_bytes(int bits) { return bits > 256 ? 200 : 104; }

  // Each takes as many requests as its message needs, and sums their cycles. A state is what
  // update() has given, or empty for a new hash.
  Response digest(int bits, std::string_view message) { return finish(bits, {}, message); }
  Response update(int bits, const std::string& state, std::string_view message);
  Response finish(int bits, const std::string& state, std::string_view message);
  Response hmac(int bits, std::string_view key, std::string_view message);

  // RFC 6979's k, as a little-endian number of n's length, for a digest z that is reduced modulo n.
  // It is the one after `skipped` good ones.
  Response nonce(int bits, const golden::Int& n, const golden::Int& d, const golden::Int& z,
                 std::string_view randomness = {}, size_t skipped = 0);

  // Any request, with any stated lengths: start(), then await().
  Response run(const Request& request);
  // Writes the operands, and has the request accepted.
  void start(const Request& request);
  // Awaits the response, reads the result, and takes the response.
  Response await(const Request& request);

  // Throws Error (out_of_range) for more bytes than a slot holds.
  void write(Slot slot, std::string_view bytes);
  std::string read_result(size_t bytes, bool second_half = false);

  Model& model() { return model_; }

 private:
  Model model_;
};

}  // namespace sim
