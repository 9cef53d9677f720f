// The interface of arithmetic modulo an odd number, and of RSA.
#pragma once

#include <cstdint>
#include <optional>

#include "golden/rsa.h"
#include "sim/base/setup.h"
#include "sim/base/status.h"
#include "sim/engines/guarded.h"

namespace sim {

// The longest modulus, and the longest exponent.
constexpr int max_modular_bits = 4096;

struct ModularReply {
  Status status = Status::ok;
  golden::Int value{};  // when the status is ok
  // Absent where no RTL ran: on `golden`, and for an operand too wide for the engine.
  std::optional<uint64_t> cycles{};
  int r_bits = 0;                      // a product's R is 2^r_bits
  std::optional<uint64_t> interval{};  // between chained products; the `paper` array only
};

// Every operation refuses with `bad_modulus` a modulus that is even or 1, and with `out_of_range`
// a number longer than max_modular_bits or an operand that is not below the modulus.
//
// The public functions refuse only what is negative or too long to hand over. All else is left to
// the engine behind the private ones.
class ModularEngine : public Guarded {
 public:
  // a·b·2^-r_bits mod m.
  ModularReply product(const golden::Int& a, const golden::Int& b, const golden::Int& m);
  // Whether a product's operands and value are below 2m instead of m, as on `paper`.
  virtual bool takes_unreduced_operands() const { return false; }

  // base^exponent mod m, in a number of cycles that depends on the length of m and on
  // `exponent_bits` alone. The exponent is below 2^exponent_bits; 0^0 is 1.
  ModularReply power(const golden::Int& base, const golden::Int& exponent, const golden::Int& m,
                     int exponent_bits);
  // The same, for the modulus's length, or the next multiple of 64 bits if the exponent is longer.
  ModularReply power(const golden::Int& base, const golden::Int& exponent, const golden::Int& m);

  // The same value in variable time: the cycles may give the exponent away.
  ModularReply public_power(const golden::Int& base, const golden::Int& exponent,
                            const golden::Int& m);

  // input^d mod n, from the CRT values wherever the engine can use them. The value is released only
  // if its power by e is the input; otherwise the status is `bad_input`.
  ModularReply rsa_private(const golden::Int& input, const golden::RsaKey& key);

  // These do the one-time work for public_power and for rsa_private, if the engine has any, and
  // return its cycles. What is wrong with the numbers is left for the operation to say.
  virtual uint64_t prepare_modulus(const golden::Int& /*m*/) { return 0; }
  virtual uint64_t prepare_key(const golden::RsaKey& /*key*/) { return 0; }

  // Completes the waveform that the Setup asked for.
  virtual void close_wave() {}

 private:
  virtual ModularReply run_product(const golden::Int& a, const golden::Int& b,
                                   const golden::Int& m) = 0;
  // `exponent_bits` is from 1 to max_modular_bits.
  virtual ModularReply run_power(const golden::Int& base, const golden::Int& exponent,
                                 const golden::Int& m, int exponent_bits) = 0;
  virtual ModularReply run_public_power(const golden::Int& base, const golden::Int& exponent,
                                        const golden::Int& m) = 0;
  virtual ModularReply run_rsa_private(const golden::Int& input, const golden::RsaKey& key) = 0;
};

}  // namespace sim
