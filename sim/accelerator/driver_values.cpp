#include "sim/accelerator/driver_values.h"

#include <algorithm>
#include <stdexcept>

#include "golden/binary_curve.h"
#include "golden/prime_curve.h"
#include "sim/base/octets.h"

namespace sim {

namespace {

using golden::Int;

constexpr int highest_first = 1;

Int prime_of(const golden::Curve& curve) {
  const auto* prime = dynamic_cast<const golden::PrimeCurve*>(&curve);
  return prime != nullptr ? prime->p : 0;
}

pk_curve_kind kind_of(const golden::Curve& curve) {
  const auto* binary = dynamic_cast<const golden::BinaryCurve*>(&curve);
  if (binary == nullptr) return PK_CURVE_PRIME;
  // The Koblitz engine knows one curve for each field.
  const int a = curve.bits() == 163 || curve.bits() == 7 ? 1 : 0;
  return binary->is_koblitz() && curve.a == a ? PK_CURVE_KOBLITZ : PK_CURVE_BINARY;
}

bool same(const pk_curve& first, const pk_curve& second) {
  const auto equal = [](const uint8_t* a, const uint8_t* b, size_t length) {
    return std::equal(a, a + length, b);
  };
  const size_t bytes = pk_field_bytes(&first);
  return first.kind == second.kind && first.field_bits == second.field_bits &&
         first.order_bits == second.order_bits && first.cofactor == second.cofactor &&
         (first.kind != PK_CURVE_PRIME || equal(first.p, second.p, bytes)) &&
         equal(first.a, second.a, bytes) && equal(first.b, second.b, bytes) &&
         equal(first.gx, second.gx, bytes) && equal(first.gy, second.gy, bytes) &&
         equal(first.n, second.n, pk_order_bytes(&first));
}

}  // namespace

pk_sha driver_sha(int bits) {
  for (const pk_sha sha : {PK_SHA224, PK_SHA256, PK_SHA384, PK_SHA512}) {
    if (static_cast<int>(8 * pk_digest_bytes(sha)) == bits) return sha;
  }
  throw std::invalid_argument{"the driver has no such hash"};
}

DriverNumber::DriverNumber(const Int& value, size_t length) {
  const size_t needed = bytes_for(golden::bit_length(value));
  bytes_.resize(std::max(length, needed));
  mpz_export(bytes_.data() + bytes_.size() - needed, nullptr, highest_first, 1, 0, 0,
             value.get_mpz_t());
}

Int DriverNumber::value() const {
  Int value;
  mpz_import(value.get_mpz_t(), bytes_.size(), highest_first, 1, 0, 0, bytes_.data());
  return value;
}

DriverCurve::DriverCurve(const golden::Curve& curve)
    : p_{prime_of(curve), bytes_for(curve.bits())},
      a_{curve.a, p_.size()},
      b_{curve.b, p_.size()},
      gx_{curve.generator.x, p_.size()},
      gy_{curve.generator.y, p_.size()},
      n_{curve.order} {
  own_ = {.name = "",
          .kind = kind_of(curve),
          .field_bits = static_cast<uint16_t>(std::min(curve.bits(), UINT16_MAX)),
          .order_bits = static_cast<uint16_t>(golden::bit_length(curve.order)),
          .cofactor = static_cast<uint32_t>(curve.cofactor.get_ui()),
          .p = p_.data(),
          .a = a_.data(),
          .b = b_.data(),
          .gx = gx_.data(),
          .gy = gy_.data(),
          .n = n_.data()};
  const auto choose = [&](const pk_curve* known) {
    if (curve.name == known->name && same(*known, own_)) chosen_ = known;
  };
  std::ranges::for_each(pk_nist_curves, choose);
  std::ranges::for_each(pk_other_curves, choose);
}

}  // namespace sim
