#include "sim/openssl/curve.h"

#include <openssl/core_names.h>
#include <openssl/objects.h>

#include <algorithm>
#include <vector>

#include "sim/openssl/key.h"

namespace sim::openssl {

using golden::Point;

const std::string& name_of(const golden::Curve& curve) {
  return curve.aliases.empty() ? curve.name : curve.aliases.front();
}

bool has_curve(const golden::Curve& curve) {
  std::vector<EC_builtin_curve> curves(EC_get_builtin_curves(nullptr, 0));
  EC_get_builtin_curves(curves.data(), curves.size());
  return std::ranges::count(curves, OBJ_sn2nid(name_of(curve).c_str()), &EC_builtin_curve::nid) > 0;
}

Curve::Curve(const golden::Curve& curve)
    : name_{name_of(curve)},
      group_{own(EC_GROUP_new_by_curve_name(OBJ_sn2nid(name_.c_str())), EC_GROUP_free)} {}

golden::CurveParameters Curve::parameters() const {
  const auto a = to_bignum(0), b = to_bignum(0);
  require(EC_GROUP_get_curve(group(), nullptr, a.get(), b.get(), nullptr) == 1);
  return {.name = name_,
          .aliases = {},
          .a = to_int(a.get()),
          .b = to_int(b.get()),
          .generator = from_openssl(EC_GROUP_get0_generator(group())),
          .order = to_int(EC_GROUP_get0_order(group())),
          .cofactor = to_int(EC_GROUP_get0_cofactor(group()))};
}

KeyPair Curve::generate_key() const {
  const Key key = Key::on_curve(name_);
  return {key.number(OSSL_PKEY_PARAM_PRIV_KEY),
          {key.number(OSSL_PKEY_PARAM_EC_PUB_X), key.number(OSSL_PKEY_PARAM_EC_PUB_Y)}};
}

Point Curve::multiply(const golden::Int& k, const Point& p) const {
  const auto product = to_openssl(Point::at_infinity());
  require(EC_POINT_mul(group(), product.get(), nullptr, to_openssl(p).get(), to_bignum(k).get(),
                       nullptr) == 1);
  return from_openssl(product.get());
}

Point Curve::add(const Point& p, const Point& q) const {
  const auto sum = to_openssl(p);
  require(EC_POINT_add(group(), sum.get(), sum.get(), to_openssl(q).get(), nullptr) == 1);
  return from_openssl(sum.get());
}

Owned<EC_POINT> Curve::to_openssl(const Point& p) const {
  auto point = own(EC_POINT_new(group()), EC_POINT_free);
  require((p.is_infinity()
               ? EC_POINT_set_to_infinity(group(), point.get())
               : EC_POINT_set_affine_coordinates(group(), point.get(), to_bignum(p.x).get(),
                                                 to_bignum(p.y).get(), nullptr)) == 1);
  return point;
}

Point Curve::from_openssl(const EC_POINT* p) const {
  if (EC_POINT_is_at_infinity(group(), p) == 1) return Point::at_infinity();
  const auto x = to_bignum(0), y = to_bignum(0);
  require(EC_POINT_get_affine_coordinates(group(), p, x.get(), y.get(), nullptr) == 1);
  return {to_int(x.get()), to_int(y.get())};
}

}  // namespace sim::openssl
