#include "sim/engines/montgomery.h"

#include <algorithm>
#include <set>

#include "golden/curve25519.h"
#include "sim/model/handshake.h"

namespace sim {

using golden::Int;
using golden::Point;
using golden::PrimeCurve;

namespace {

constexpr int port_bits = 32, port_bytes = 4, slot_words = 128;

// Above the longest request on the smallest array.
constexpr uint64_t cycle_limit = 100'000'000;

constexpr int rejected = 7;  // of `rsp_status`

using Op = Montgomery::Operation;
const std::set without_result{Op::zeroize, Op::prepare_key,    Op::prepare_curve,
                              Op::verify,  Op::ed25519_verify, Op::ed25519_validate,
                              Op::blind};
const std::set with_second_result{
    Op::point_multiply,   Op::point_double_multiply, Op::base_multiply,  Op::sign,
    Op::ed25519_commit,   Op::sign_scalars,          Op::verify_scalars, Op::decompress,
    Op::blinded_multiply, Op::blinded_base_multiply};

int port_words(int bytes) { return (bytes + port_bytes - 1) / port_bytes; }

bool fits(const Montgomery::Operand& operand) {
  return operand.value >= 0 && golden::bit_length(operand.value) <= 8 * operand.bytes;
}

// With the curve's p, a and b and these values, all of one length.
Montgomery::Request on_curve(Op operation, const PrimeCurve& curve, int bytes,
                             std::map<Montgomery::Slot, Int> values) {
  using enum Montgomery::Slot;
  values.insert({{modulus, curve.p}, {curve_a, curve.a}, {curve_b, curve.b}});
  Montgomery::Request request{operation, bytes};
  for (const auto& [slot, value] : values) request.operands.push_back({slot, value, bytes});
  return request;
}

}  // namespace

Montgomery::Montgomery(const Setup& setup) : Montgomery{model_name(setup.profile), setup} {}

Montgomery::Montgomery(const std::string& model, const Setup& setup) : model_{model, setup} {
  model_.reset();
}

int Montgomery::bytes_of(const Int& value) {
  return std::max((golden::bit_length(value) + 7) / 8, 1);
}

void Montgomery::write(const Operand& operand) {
  const Pin enable = model_["wr_enable"], slot = model_["wr_slot"], index = model_["wr_index"],
            data = model_["wr_data"];
  enable.set(1);
  for (int i = 0; i < port_words(operand.bytes); ++i) {
    slot.set(static_cast<int>(operand.slot) + i / slot_words);  // a double length takes two slots
    index.set(i % slot_words);
    data.set((operand.value >> (port_bits * i)) % golden::power_of_two(port_bits));
    model_.tick();
  }
  enable.set(0);
}

Int Montgomery::read_result(int bytes, bool y) {
  const Pin index = model_["rd_index"], data = model_["rd_data"];
  model_["rd_slot"].set(y ? 1 : 0);
  Int value;
  for (int i = 0; i < port_words(bytes); ++i) {
    index.set(i);
    model_.tick();
    value |= data.get() << (port_bits * i);
  }
  return value;
}

void Montgomery::start(const Request& request) {
  for (const Operand& operand : request.operands) write(operand);
  model_["req_op"].set(static_cast<int>(request.operation));
  model_["req_mod_bytes"].set(request.mod_bytes);
  model_["req_exp_bytes"].set(request.exp_bytes);
  model_["req_prime_bytes"].set(request.prime_bytes);
  send_request(model_);
}

Montgomery::Response Montgomery::finish(const Request& request) {
  Response response;
  response.cycles = await_response(model_, cycle_limit);
  response.rejected = model_["rsp_status"].get() == rejected;
  response.status = response.rejected ? Status::bad_input : response_status(model_);
  if (response.status == Status::ok && !without_result.contains(request.operation)) {
    response.result = read_result(request.mod_bytes);
    response.infinity = model_["rsp_infinity"].high();
    if (with_second_result.contains(request.operation)) {
      response.result_y = read_result(request.mod_bytes, true);
    }
    if (request.operation == Operation::montgomery_product) {
      response.r_bits = static_cast<int>(model_["rsp_r_bits"].get().get_si());
    }
  }
  accept_response(model_);
  return response;
}

Montgomery::Response Montgomery::run(const Request& request) {
  if (!std::all_of(request.operands.begin(), request.operands.end(), fits)) {
    return {Status::out_of_range};
  }
  start(request);
  return finish(request);
}

uint64_t Montgomery::blind(const Int& random) {
  const Response response = run({.operation = Op::blind, .operands = {{Slot::random, random, 64}}});
  if (response.status != Status::ok) throw Error{response.status, "the engine has no blinding"};
  return response.cycles.value_or(0);
}

// An operand that is longer than the modulus is still the engine's to refuse, after it has checked
// the modulus: the stated length covers both.
ModularReply Montgomery::run_modular(Request request, const Int& m) {
  request.operands.push_back({Slot::modulus, m, 0});
  const auto has_mod_length = [](const Operand& operand) { return operand.bytes == 0; };
  for (const Operand& operand : request.operands) {
    if (!has_mod_length(operand)) continue;
    request.mod_bytes = std::max(request.mod_bytes, bytes_of(operand.value));
  }
  if (8 * request.mod_bytes > max_modular_bits) return {Status::out_of_range};
  for (Operand& operand : request.operands) {
    if (has_mod_length(operand)) operand.bytes = request.mod_bytes;
  }
  const Response response = run(request);
  return {response.status, response.result, response.cycles, response.r_bits};
}

ModularReply Montgomery::run_binary(Operation operation, const Int& a, const Int& b, const Int& m) {
  return run_modular({.operation = operation, .operands = {{Slot::a, a, 0}, {Slot::b, b, 0}}}, m);
}

ModularReply Montgomery::run_product(const Int& a, const Int& b, const Int& m) {
  return run_binary(Operation::montgomery_product, a, b, m);
}

ModularReply Montgomery::multiply(const Int& a, const Int& b, const Int& m) {
  return run_binary(Operation::product, a, b, m);
}

ModularReply Montgomery::add(const Int& a, const Int& b, const Int& m) {
  return run_binary(Operation::sum, a, b, m);
}

ModularReply Montgomery::subtract(const Int& a, const Int& b, const Int& m) {
  return run_binary(Operation::difference, a, b, m);
}

ModularReply Montgomery::reduce(const Int& value, const Int& m) {
  return run_modular(
      {.operation = Operation::reduce, .operands = {{Slot::a, value, 2 * bytes_of(m)}}}, m);
}

ModularReply Montgomery::run_power(const Int& base, const Int& exponent, const Int& m,
                                   int exponent_bits) {
  const int bytes = (exponent_bits + 7) / 8;
  return run_modular({.operation = Operation::power,
                      .exp_bytes = bytes,
                      .operands = {{Slot::a, base, 0}, {Slot::exponent, exponent, bytes}}},
                     m);
}

ModularReply Montgomery::run_public_power(const Int& base, const Int& exponent, const Int& m) {
  const int bytes = bytes_of(exponent);
  return run_modular({.operation = Operation::power_public,
                      .exp_bytes = bytes,
                      .operands = {{Slot::a, base, 0}, {Slot::exponent, exponent, bytes}}},
                     m);
}

ModularReply Montgomery::run_rsa_private(const Int& input, const golden::RsaKey& key) {
  return run_with_key(Operation::rsa_private, input, key);
}

uint64_t Montgomery::prepare_modulus(const Int& m) {
  return public_power(0, 0, m).cycles.value_or(0);
}

uint64_t Montgomery::prepare_key(const golden::RsaKey& key) {
  return run_with_key(Operation::prepare_key, 0, key).cycles.value_or(0);
}

ModularReply Montgomery::run_with_key(Operation operation, const Int& input,
                                      const golden::RsaKey& key) {
  Request request{.operation = operation, .exp_bytes = bytes_of(key.e)};
  request.operands = {{Slot::a, input, 0}, {Slot::exponent, key.e, request.exp_bytes}};
  const std::map<Slot, Int> crt_values{{Slot::prime_p, key.p},
                                       {Slot::prime_q, key.q},
                                       {Slot::dp, key.dp},
                                       {Slot::dq, key.dq},
                                       {Slot::q_inverse, key.q_inverse}};
  for (const auto& [slot, value] : crt_values) {
    request.prime_bytes = std::max(request.prime_bytes, bytes_of(value));
  }
  for (const auto& [slot, value] : crt_values) {
    request.operands.push_back({slot, value, request.prime_bytes});
  }
  return run_modular(request, key.n);
}

PointReply Montgomery::run_points(Operation operation, const PrimeCurve& curve,
                                  const std::map<Slot, Int>& values) {
  for (const auto& [slot, value] : values) {
    // The engine would take any scalar of whole bytes, but the limit is the same on every engine.
    const bool scalar = slot == Slot::k || slot == Slot::l;
    if (scalar && golden::bit_length(value) > curve.bits()) return {Status::out_of_range};
  }
  Request request = on_curve(operation, curve, bytes_of(curve.p), values);
  request.exp_bytes = request.mod_bytes;
  const Response response = run(request);
  return {
      response.status, {response.result, response.result_y, response.infinity}, response.cycles};
}

uint64_t Montgomery::prepare(const PrimeCurve& curve) {
  const Point& g = curve.generator;
  return run_points(Operation::prepare_curve, curve, {{Slot::x, g.x}, {Slot::y, g.y}})
      .cycles.value_or(0);
}

Montgomery::Response Montgomery::run_ecdsa(Operation operation, const PrimeCurve& curve,
                                           std::map<Slot, Int> values) {
  const Point& g = curve.generator;
  values.insert({{Slot::x, g.x}, {Slot::y, g.y}, {Slot::order, curve.order}});
  const int bytes = std::max(bytes_of(curve.p), bytes_of(curve.order));
  return run(on_curve(operation, curve, bytes, std::move(values)));
}

Montgomery::Response Montgomery::sign(const PrimeCurve& curve, const Int& d, const Int& k,
                                      const Int& z) {
  return run_ecdsa(Operation::sign, curve,
                   {{Slot::digest, z}, {Slot::private_key, d}, {Slot::nonce, k}});
}

Montgomery::Response Montgomery::verify(const PrimeCurve& curve, const Point& q, const Int& z,
                                        const Int& r, const Int& s) {
  return run_ecdsa(Operation::verify, curve,
                   {{Slot::digest, z},
                    {Slot::qx, q.x},
                    {Slot::qy, q.y},
                    {Slot::signature_r, r},
                    {Slot::signature_s, s}});
}

PointReply Montgomery::multiply_base(const PrimeCurve& curve, const Int& k) {
  const Point& g = curve.generator;
  return run_points(Operation::base_multiply, curve,
                    {{Slot::k, k}, {Slot::x, g.x}, {Slot::y, g.y}});
}

PointReply Montgomery::decompress(const PrimeCurve& curve, const Int& x, bool odd) {
  return run_points(Operation::decompress, curve, {{Slot::x, x}, {Slot::parity, odd ? 1 : 0}});
}

Montgomery::Request Montgomery::request_25519(Operation operation,
                                              const std::map<Slot, std::string>& strings) {
  Request request{.operation = operation, .mod_bytes = 32};
  for (const auto& [slot, bytes] : strings) {
    request.operands.push_back(
        {slot, golden::from_little_endian(bytes), static_cast<int>(bytes.size())});
  }
  return request;
}

PointReply Montgomery::multiply(const PrimeCurve& curve, const Int& k, const Point& p) {
  return run_points(Operation::point_multiply, curve,
                    {{Slot::k, k}, {Slot::x, p.x}, {Slot::y, p.y}});
}

PointReply Montgomery::double_multiply(const PrimeCurve& curve, const Int& k, const Point& p,
                                       const Int& l, const Point& q) {
  return run_points(Operation::point_double_multiply, curve,
                    {{Slot::k, k},
                     {Slot::x, p.x},
                     {Slot::y, p.y},
                     {Slot::l, l},
                     {Slot::qx, q.x},
                     {Slot::qy, q.y}});
}

}  // namespace sim
