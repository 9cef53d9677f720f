#include "sim/accelerator/accelerator.h"

#include <openssl/rand.h>

#include <algorithm>
#include <utility>

#include "driver/pkcore_registers.h"
#include "golden/binary_curve.h"
#include "sim/accelerator/driver_values.h"
#include "sim/accelerator/joined_accelerator.h"
#include "sim/accelerator/simulated_bus.h"

namespace sim {

using golden::Curve;
using golden::Point;
using Number = DriverNumber;
using Reply = Accelerator::Reply;

namespace {

pk_number number(Accelerator::Digest digest) { return pk_bytes(digest.data(), digest.size()); }

// An operand that is longer than the modulus is still the engine's to refuse, after it has checked
// the modulus.
size_t common_length(std::initializer_list<golden::Int> values) {
  size_t length = 1;
  for (const golden::Int& value : values) length = std::max(length, Number{value}.size());
  return length;
}

struct DriverKey {
  DriverKey(const golden::RsaKey& key, size_t least_bytes)
      : n{key.n, least_bytes},
        e{key.e},
        p{key.p},
        q{key.q},
        dp{key.dp},
        dq{key.dq},
        q_inverse{key.q_inverse} {}
  DriverKey(const DriverKey&) = delete;

  Number n, e, p, q, dp, dq, q_inverse;
  pk_rsa_key view{n, e, p, q, dp, dq, q_inverse};
};

}  // namespace

int binary_field_of(const Curve& curve) {
  return dynamic_cast<const golden::BinaryCurve*>(&curve) != nullptr ? curve.bits() : 0;
}

Accelerator::Accelerator(const Setup& setup, int field)
    : Accelerator{std::make_unique<SimulatedBus>(
          (setup.protection == Protection::none ? joined_accelerator : joined_vault)(setup.profile,
                                                                                     field),
          setup)} {}

Accelerator::Accelerator(std::unique_ptr<RegisterBus> bus)
    : platform_{std::move(bus), [this](std::span<uint8_t> bytes) { return random(bytes); }} {
  random = [](std::span<uint8_t> bytes) {
    return RAND_bytes(bytes.data(), static_cast<int>(bytes.size())) == 1;
  };
  reply(pk_init(&device_, platform_.get()));
}

Reply Accelerator::reply(pk_status code) {
  Reply reply{.code = code};
  if (std::exchange(platform_.started, false)) {
    reply.cycles = pk_engine_cycles(&device_);
    if (protection_ == Protection::sealed) check_cycles_ += pk_check_cycles(&device_);
  }
  if (platform_.failure) std::rethrow_exception(std::exchange(platform_.failure, nullptr));
  bus().flush();
  if (code > PK_BAD_NONCE && code != PK_MESSAGE_CHANGED) {
    throw std::runtime_error{std::string{"the accelerator's driver says "} + pk_status_name(code)};
  }
  if (code == PK_BAD_NONCE) reply.status = Status::out_of_range;
  if (code == PK_MESSAGE_CHANGED) reply.status = Status::bad_input;
  if (code <= PK_BAD_INPUT) reply.status = static_cast<Status>(code);
  return reply;
}

int Accelerator::max_bits() const {
  return 8 * static_cast<int>(device_.capabilities >> PK_CAPABILITIES_MAX_BYTES & 0x3ff);
}

void Accelerator::zeroize() { reply(pk_zeroize(&device_)); }

void Accelerator::protect(Protection protection) {
  if (pk_set_blinding(&device_, protection == Protection::none ? 0 : 1) != PK_OK) {
    throw Error{Status::unsupported, "this accelerator has no vault, which blinds and seals"};
  }
  protection_ = protection;
  sealed_cycles = {};
}

Reply Accelerator::with_sealed_key(const std::function<pk_status()>& seal,
                                   const std::function<Reply()>& use) {
  reply(pk_destroy_sealed_key(&device_, 0));
  Reply sealing = reply(seal());
  if (!sealing.valid()) return sealing;
  check_cycles_ = 0;
  Reply result = use();
  sealed_cycles = {sealing.cycles, check_cycles_};
  return result;
}

Reply Accelerator::with_key(pk_use purpose, const pk_curve* curve, pk_number key,
                            const std::function<Reply(pk_number)>& use) {
  if (protection_ != Protection::sealed) return use(key);
  return with_sealed_key([&] { return pk_seal_key(&device_, 0, purpose, curve, key); },
                         [&] { return use(pk_sealed_key(0)); });
}

Reply Accelerator::prepare(const Curve& curve) {
  return reply(pk_prepare_curve(&device_, DriverCurve{curve}));
}

Reply Accelerator::generate_key(const Curve& curve) {
  const DriverCurve on{curve};
  Number d{0, on.order_bytes()};
  DriverPoint q{{}, on.field_bytes()};
  Reply result = reply(pk_generate_key(&device_, on, d.data(), q.x.data(), q.y.data()));
  result.value = d.value();
  result.point = q.value();
  return result;
}

Reply Accelerator::public_key(const Curve& curve, const Int& d) {
  const DriverCurve on{curve};
  DriverPoint q{{}, on.field_bytes()};
  Reply result = reply(pk_public_key(&device_, on, Number{d}, q.x.data(), q.y.data()));
  result.point = q.value();
  return result;
}

Reply Accelerator::validate(const Curve& curve, const Point& q) {
  return reply(pk_validate_public_key(&device_, DriverCurve{curve}, DriverPoint{q}));
}

Reply Accelerator::decompress(const Curve& curve, const Int& x, bool odd) {
  const DriverCurve on{curve};
  Number y{0, on.field_bytes()};
  Reply result = reply(pk_decompress(&device_, on, Number{x}, odd ? 1 : 0, y.data()));
  result.point = {x, y.value()};
  return result;
}

Reply Accelerator::ecdh(const Curve& curve, const Int& d, const Point& peer, bool cofactor) {
  const DriverCurve on{curve};
  Number secret{0, on.field_bytes()};
  const auto agree = cofactor ? pk_ecdh_cofactor : pk_ecdh;
  Reply result = with_key(PK_FOR_ECDH, on, Number{d}, [&](pk_number key) {
    return reply(agree(&device_, on, key, DriverPoint{peer}, secret.data()));
  });
  result.value = secret.value();
  return result;
}

Reply Accelerator::sign(const Curve& curve, const Int& d, Digest digest,
                        const std::optional<Int>& nonce) {
  const DriverCurve on{curve};
  Number r{0, on.order_bytes()}, s{0, on.order_bytes()};
  Reply result =
      reply(nonce ? pk_sign_with_nonce(&device_, on, Number{d}, number(digest), Number{*nonce},
                                       r.data(), s.data())
                  : pk_sign(&device_, on, Number{d}, number(digest), r.data(), s.data()));
  result.r = r.value();
  result.s = s.value();
  return result;
}

Reply Accelerator::sign_deterministic(const Curve& curve, const Int& d, pk_sha sha, Digest digest,
                                      Digest extra) {
  const DriverCurve on{curve};
  Number r{0, on.order_bytes()}, s{0, on.order_bytes()};
  uint32_t nonce_cycles = 0;
  Reply result = with_key(PK_FOR_ECDSA, on, Number{d}, [&](pk_number key) {
    const pk_status code = pk_sign_deterministic(&device_, on, key, sha, number(digest),
                                                 number(extra), r.data(), s.data());
    if (code == PK_OK) nonce_cycles = pk_nonce_cycles(&device_);
    return reply(code);
  });
  result.nonce_cycles = nonce_cycles;
  result.r = r.value();
  result.s = s.value();
  return result;
}

Reply Accelerator::verify(const Curve& curve, const Point& q, Digest digest, const Int& r,
                          const Int& s) {
  // A byte string has no sign; 0 is just as invalid.
  const auto half = [](const Int& value) { return Number{value < 0 ? Int{0} : value}; };
  return reply(
      pk_verify(&device_, DriverCurve{curve}, DriverPoint{q}, number(digest), half(r), half(s)));
}

Reply Accelerator::multiply(const Curve& curve, const Int& k, const Point& p) {
  const DriverCurve on{curve};
  DriverPoint product{{}, on.field_bytes()};
  int infinity = 0;
  Reply result = reply(pk_point_multiply(&device_, on, Number{k}, DriverPoint{p}, product.x.data(),
                                         product.y.data(), &infinity));
  result.point = infinity != 0 ? Point::at_infinity() : product.value();
  return result;
}

Reply Accelerator::double_multiply(const Curve& curve, const Int& k, const Point& p, const Int& l,
                                   const Point& q) {
  const DriverCurve on{curve};
  DriverPoint sum{{}, on.field_bytes()};
  int infinity = 0;
  Reply result =
      reply(pk_point_double_multiply(&device_, on, Number{k}, DriverPoint{p}, Number{l},
                                     DriverPoint{q}, sum.x.data(), sum.y.data(), &infinity));
  result.point = infinity != 0 ? Point::at_infinity() : sum.value();
  return result;
}

Reply Accelerator::montgomery_product(const Int& a, const Int& b, const Int& m) {
  const Number modulus{m, common_length({a, b})};
  Number product{0, modulus.size()};
  const pk_status code =
      pk_montgomery_multiply(&device_, modulus, Number{a}, Number{b}, product.data());
  const uint32_t r_bits = code == PK_OK ? pk_montgomery_bits(&device_) : 0;
  Reply result = reply(code);
  result.value = product.value();
  result.r_bits = static_cast<int>(r_bits);
  return result;
}

Reply Accelerator::power(const Int& base, const Int& exponent, const Int& m, int exponent_bits) {
  const Number modulus{m, common_length({base})}, e{exponent, (exponent_bits + 7U) / 8};
  Number power{0, modulus.size()};
  Reply result = reply(pk_power(&device_, modulus, Number{base}, e, power.data()));
  result.value = power.value();
  return result;
}

Reply Accelerator::prepare_modulus(const Int& n) {
  return reply(pk_prepare_rsa_modulus(&device_, Number{n}));
}

Reply Accelerator::prepare_key(const golden::RsaKey& key) {
  const DriverKey numbers{key, 1};
  return reply(pk_prepare_rsa_key(&device_, &numbers.view));
}

Reply Accelerator::rsa_public(const Int& input, const Int& e, const Int& n) {
  const Number modulus{n, common_length({input})};
  Number output{0, modulus.size()};
  Reply result = reply(pk_rsa_public(&device_, modulus, Number{e}, Number{input}, output.data()));
  result.value = output.value();
  return result;
}

Reply Accelerator::rsa_private(const Int& input, const golden::RsaKey& key) {
  const DriverKey numbers{key, common_length({input})};
  Number output{0, numbers.n.size()};
  const auto run = [&](const pk_rsa_key& view) {
    return reply(pk_rsa_private(&device_, &view, Number{input}, output.data()));
  };
  Reply result = protection_ != Protection::sealed
                     ? run(numbers.view)
                     : with_sealed_key([&] { return pk_seal_rsa_key(&device_, 0, &numbers.view); },
                                       [&] { return run(pk_sealed_rsa_key(0, numbers.n)); });
  result.value = output.value();
  return result;
}

}  // namespace sim
