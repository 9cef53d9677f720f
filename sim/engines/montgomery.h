// The Montgomery engine pk_montgomery_protocols, in its `fast` and `lean` profiles.
#pragma once

#include <map>

#include "golden/prime_curve.h"
#include "sim/engines/modular_engine.h"
#include "sim/engines/point_engine.h"
#include "sim/model/model.h"

namespace sim {

class Montgomery : public ModularEngine {
 public:
  // The values of `req_op`.
  enum class Operation {
    montgomery_product,
    product,
    sum,
    difference,
    reduce,
    power,
    power_public,
    rsa_private,
    point_multiply,
    point_double_multiply,
    blinded_scalar,
    digest_reduce,
    blind,
    blinded_multiply,
    blinded_base_multiply,
    zeroize,
    x25519,
    x25519_base,
    ed25519_public,
    prepare_key,
    prepare_curve,
    base_multiply,
    sign,
    verify,
    ed25519_commit,
    ed25519_respond,
    order_reduce,
    sign_scalars,
    verify_scalars,
    ed25519_verify,
    ed25519_validate,
    decompress,
  };

  // The values of `wr_slot`. Curves and RSA keys share theirs.
  enum class Slot {
    modulus,
    a,
    b,
    exponent,
    prime_p,
    prime_q,
    dp,
    dq,
    q_inverse,
    signature_r,
    signature_s,
    x = a,
    y = b,
    k = exponent,
    curve_a = prime_p,
    curve_b = prime_q,
    l = dp,
    qx = dq,
    qy = q_inverse,
    digest = exponent,
    order = dp,
    private_key = dq,
    nonce = q_inverse,
    point = a,
    second_pass = a,
    parity = b,
    given_r = dq,
    given_s = q_inverse,
    random = signature_r,
  };

  struct Operand {
    Slot slot;
    golden::Int value;
    int bytes;  // as many are written
  };

  struct Request {
    Operation operation;
    int mod_bytes = 0, exp_bytes = 0, prime_bytes = 0;
    std::vector<Operand> operands{};  // other slots keep what they hold
  };

  struct Response {
    Status status = Status::ok;
    bool rejected = false;  // the nonce or the signature; the status is then `bad_input`
    golden::Int result{}, result_y{};
    bool infinity = false;
    int r_bits = 0;
    std::optional<uint64_t> cycles{};  // absent if an operand is longer than its stated length
  };

  // Throws Error (unsupported) if this program lacks the profile's model.
  explicit Montgomery(const Setup& setup = {});
  // Any model of pk_montgomery, or of a module with its ports.
  Montgomery(const std::string& model, const Setup& setup);

  static std::string model_name(Profile profile) { return "montgomery_" + name(profile); }
  // The least length that can be stated for a value.
  static int bytes_of(const golden::Int& value);

  // a·b, a + b and a − b modulo m.
  ModularReply multiply(const golden::Int& a, const golden::Int& b, const golden::Int& m);
  ModularReply add(const golden::Int& a, const golden::Int& b, const golden::Int& m);
  ModularReply subtract(const golden::Int& a, const golden::Int& b, const golden::Int& m);
  // value mod m, for a value of up to twice as many bytes as m.
  ModularReply reduce(const golden::Int& value, const golden::Int& m);

  uint64_t prepare_modulus(const golden::Int& m) override;
  uint64_t prepare_key(const golden::RsaKey& key) override;
  uint64_t prepare(const golden::PrimeCurve& curve);

  // ECDSA, for a digest that is a number of the curve's length. r and s are the two results.
  Response sign(const golden::PrimeCurve& curve, const golden::Int& d, const golden::Int& k,
                const golden::Int& z);
  Response verify(const golden::PrimeCurve& curve, const golden::Point& q, const golden::Int& z,
                  const golden::Int& r, const golden::Int& s);
  // k·G, by the comb once the curve is prepared.
  PointReply multiply_base(const golden::PrimeCurve& curve, const golden::Int& k);
  // k·P and k·P + l·Q. The scalars' stated length is that of the curve's p.
  PointReply multiply(const golden::PrimeCurve& curve, const golden::Int& k,
                      const golden::Point& p);
  PointReply double_multiply(const golden::PrimeCurve& curve, const golden::Int& k,
                             const golden::Point& p, const golden::Int& l, const golden::Point& q);

  // The point with this x whose y has this lowest bit.
  PointReply decompress(const golden::PrimeCurve& curve, const golden::Int& x, bool odd);
  // An operation of X25519 or Ed25519, on the RFCs' byte strings.
  static Request request_25519(Operation operation, const std::map<Slot, std::string>& strings);

  // Blinds the next request, with these 64 bytes. Returns the cycles.
  uint64_t blind(const golden::Int& random);

  // Any request, with any stated lengths: start(), then finish().
  Response run(const Request& request);
  // Writes the operands, which must fit their lengths, and has the request accepted.
  void start(const Request& request);
  // Awaits the response, reads the result, and takes the response.
  Response finish(const Request& request);

  void write(const Operand& operand);
  golden::Int read_result(int bytes, bool y = false);

  Model& model() { return model_; }
  void close_wave() override { model_.close_wave(); }

 private:
  ModularReply run_product(const golden::Int& a, const golden::Int& b,
                           const golden::Int& m) override;
  ModularReply run_power(const golden::Int& base, const golden::Int& exponent, const golden::Int& m,
                         int exponent_bits) override;
  ModularReply run_public_power(const golden::Int& base, const golden::Int& exponent,
                                const golden::Int& m) override;
  ModularReply run_rsa_private(const golden::Int& input, const golden::RsaKey& key) override;

  ModularReply run_with_key(Operation operation, const golden::Int& input,
                            const golden::RsaKey& key);
  ModularReply run_modular(Request request, const golden::Int& m);
  ModularReply run_binary(Operation operation, const golden::Int& a, const golden::Int& b,
                          const golden::Int& m);
  Response run_ecdsa(Operation operation, const golden::PrimeCurve& curve,
                     std::map<Slot, golden::Int> values);
  PointReply run_points(Operation operation, const golden::PrimeCurve& curve,
                        const std::map<Slot, golden::Int>& values);

  Model model_;
};

// The engine, bound to a curve that outlives it.
class MontgomeryPoints : public PointEngine {
 public:
  MontgomeryPoints(const golden::PrimeCurve& curve, const Setup& setup)
      : curve_{curve}, engine_{setup} {}

  uint64_t prepare() override { return engine_.prepare(curve_); }
  PointReply multiply(const golden::Int& k, const golden::Point& p) override {
    return engine_.multiply(curve_, k, p);
  }
  PointReply double_multiply(const golden::Int& k, const golden::Point& p, const golden::Int& l,
                             const golden::Point& q) override {
    return engine_.double_multiply(curve_, k, p, l, q);
  }
  void close_wave() override { engine_.close_wave(); }

 private:
  const golden::PrimeCurve& curve_;
  Montgomery engine_;
};

}  // namespace sim
