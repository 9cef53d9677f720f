// One build of pk_montgomery_paper, the published systolic array.
#pragma once

#include <string>

#include "sim/engines/modular_engine.h"
#include "sim/model/model.h"

namespace sim {

class MontgomeryPaper {
 public:
  // What stands on the request's pins.
  struct Request {
    bool power = false;
    golden::Int a{}, b{}, exponent{}, exponent_bits{};
    golden::Int m{}, m_prime{}, r_mod_m{}, r2_mod_m{};
  };

  // The name of the model with this many 16-bit words.
  static std::string model_name(int words);

  explicit MontgomeryPaper(const std::string& model_name, const Setup& setup = {});

  int words() const { return r_bits_ / word_bits_; }
  int r_bits() const { return r_bits_; }

  // Requests with the constants that the host supplies: m′, R mod m and R² mod m.
  Request product_request(const golden::Int& a, const golden::Int& b, const golden::Int& m) const;
  Request power_request(const golden::Int& base, const golden::Int& exponent, const golden::Int& m,
                        int exponent_bits) const;

  // A value too wide for its port is refused as `out_of_range`. The reply's `interval` is the
  // longest between the starts of two products, if there were two.
  ModularReply run(const Request& request);

  ModularReply product(const golden::Int& a, const golden::Int& b, const golden::Int& m) {
    return run(product_request(a, b, m));
  }
  ModularReply power(const golden::Int& base, const golden::Int& exponent, const golden::Int& m,
                     int exponent_bits) {
    return run(power_request(base, exponent, m, exponent_bits));
  }

  // For tests of the handshake: sets the request's pins and returns whether all values fit.
  bool offer(const Request& request);
  Model& model() { return model_; }

 private:
  Model model_;
  int word_bits_;
  int r_bits_;
};

// The `paper` profile: each modulus goes to the shortest array that has room for it.
std::unique_ptr<ModularEngine> paper_arrays(const Setup& setup);

}  // namespace sim
