#include "sim/engines/sha2.h"

#include <algorithm>
#include <array>

#include "sim/base/octets.h"
#include "sim/model/handshake.h"

namespace sim {

using golden::Int;

namespace {

using Kind = Sha2::Kind;
using Slot = Sha2::Slot;

constexpr size_t port_bytes = 4;
constexpr int kinds = 8;
constexpr std::array digest_bits{224, 256, 384, 512};
constexpr int rejected = 7;  // of `rsp_status`

constexpr uint64_t cycle_limit = 1'000'000;  // above that of a nonce with every candidate rejected

std::string reversed(std::string_view bytes) { return {bytes.rbegin(), bytes.rend()}; }

size_t result_bytes(const Sha2::Request& request) {
  if (request.op == Sha2::zeroize) return 0;
  if (request.op == Sha2::ed25519_digest) return 64;
  if (request.op == Sha2::ed25519_start) return Sha2::state_bytes(512);
  const int bits = digest_bits.at(request.op / kinds);
  const auto kind = static_cast<Kind>(request.op % kinds);
  if (kind == Kind::update || kind == Kind::hmac_start) return Sha2::state_bytes(bits);
  return kind == Kind::nonce ? request.mod_bytes : bytes_for(bits);
}

Sha2::Request request_on(Kind kind, int bits, std::string_view message, std::string_view key = {}) {
  return {Sha2::op(kind, bits),
          message.size(),
          key.size(),
          0,
          {{Slot::message, std::string{message}}, {Slot::head, std::string{key}}}};
}

// The bytes before the piece that the last request takes.
size_t before_last_piece(std::string_view message) {
  return message.empty() ? 0 : (message.size() - 1) / Sha2::slot_bytes * Sha2::slot_bytes;
}

// Runs the request on the state that `before` has given.
Sha2::Response go_on(Sha2& engine, const Sha2::Response& before, Sha2::Request request) {
  if (before.status != Status::ok) return before;
  request.operands[Slot::state] = before.result;
  Sha2::Response response = engine.run(request);
  response.cycles += before.cycles;
  return response;
}

Sha2::Response feed(Sha2& engine, int bits, Sha2::Response state, std::string_view message) {
  for (size_t at = 0; at < message.size(); at += Sha2::slot_bytes) {
    state =
        go_on(engine, state, request_on(Kind::update, bits, message.substr(at, Sha2::slot_bytes)));
  }
  return state;
}

}  // namespace

Sha2::Sha2(const std::string& model, const Setup& setup) : model_{model, setup} { model_.reset(); }

int Sha2::op(Kind kind, int bits) {
  const auto* const found = std::ranges::find(digest_bits, bits);
  if (found == digest_bits.end()) {
    throw Error{Status::unsupported, "no SHA-2 has " + std::to_string(bits) + " bits"};
  }
  return kinds * static_cast<int>(found - digest_bits.begin()) + static_cast<int>(kind);
}

Sha2::Response Sha2::update(int bits, const std::string& state, std::string_view message) {
  const Response before{.result = state.empty() ? std::string(state_bytes(bits), '\0') : state};
  if (message.empty()) return go_on(*this, before, request_on(Kind::update, bits, message));
  return feed(*this, bits, before, message);
}

Sha2::Response Sha2::finish(int bits, const std::string& state, std::string_view message) {
  const size_t split = before_last_piece(message);
  if (state.empty() && split == 0) return run(request_on(Kind::digest, bits, message));
  return go_on(
      *this, split == 0 ? Response{.result = state} : update(bits, state, message.substr(0, split)),
      request_on(Kind::finish, bits, message.substr(split)));
}

Sha2::Response Sha2::hmac(int bits, std::string_view key, std::string_view message) {
  if (key.size() > slot_bytes) {  // and so longer than a block
    const Response short_key = digest(bits, key);
    Response tag = hmac(bits, short_key.result, message);
    tag.cycles += short_key.cycles;
    return tag;
  }
  const size_t split = before_last_piece(message);
  if (split == 0) return run(request_on(Kind::hmac, bits, message, key));
  const Response begun =
      run(request_on(Kind::hmac_start, bits, message.substr(0, slot_bytes), key));
  return go_on(*this, feed(*this, bits, begun, message.substr(slot_bytes, split - slot_bytes)),
               request_on(Kind::hmac_finish, bits, message.substr(split), key));
}

Sha2::Response Sha2::nonce(int bits, const Int& n, const Int& d, const Int& z,
                           std::string_view randomness, size_t skipped) {
  const size_t bytes = bytes_for(golden::bit_length(n));
  return run({op(Kind::nonce, bits),
              bytes,
              randomness.size(),
              skipped,
              {{Slot::order, reversed(to_octets(n, bytes))},
               {Slot::private_key, reversed(to_octets(d, bytes))},
               {Slot::digest, reversed(to_octets(z, bytes))},
               {Slot::randomness, std::string{randomness}}}});
}

void Sha2::write(Slot slot, std::string_view bytes) {
  if (bytes.size() > slot_bytes) throw Error{Status::out_of_range, "a slot holds 512 bytes"};
  const Pin enable = model_["wr_enable"], index = model_["wr_index"], data = model_["wr_data"];
  model_["wr_slot"].set(static_cast<int>(slot));
  enable.set(1);
  for (size_t at = 0; at < bytes.size(); at += port_bytes) {
    index.set(at / port_bytes);
    data.set(from_octets(reversed(bytes.substr(at, port_bytes))));
    model_.tick();
  }
  enable.set(0);
}

std::string Sha2::read_result(size_t bytes, bool second_half) {
  const Pin index = model_["rd_index"], data = model_["rd_data"];
  model_["rd_slot"].set(second_half ? 1 : 0);
  std::string result;
  while (result.size() < bytes) {
    index.set(result.size() / port_bytes);
    model_.tick();
    result += reversed(to_octets(data.get(), port_bytes));
  }
  result.resize(bytes);
  return result;
}

void Sha2::start(const Request& request) {
  for (const auto& [slot, bytes] : request.operands) write(slot, bytes);
  model_["req_op"].set(request.op);
  model_["req_mod_bytes"].set(request.mod_bytes);
  model_["req_exp_bytes"].set(request.exp_bytes);
  model_["req_prime_bytes"].set(request.prime_bytes);
  send_request(model_);
}

Sha2::Response Sha2::await(const Request& request) {
  Response response{.cycles = await_response(model_, cycle_limit)};
  response.rejected = model_["rsp_status"].get() == rejected;
  response.status = response.rejected ? Status::bad_input : response_status(model_);
  if (response.status == Status::ok) response.result = read_result(result_bytes(request));
  accept_response(model_);
  return response;
}

Sha2::Response Sha2::run(const Request& request) {
  start(request);
  return await(request);
}

}  // namespace sim
