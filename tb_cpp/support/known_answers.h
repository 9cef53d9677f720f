// Requests to the point engines with the reference's responses, pin by pin, for the tests that
// drive something other than the usual models.
#pragma once

#include <map>
#include <string>

#include "tb_cpp/koblitz/koblitz_support.h"
#include "tb_cpp/support/key_support.h"

namespace tb {

using Pins = std::map<std::string, golden::Int>;

struct KnownAnswer {
  Pins request, response;
};

inline const golden::BinaryCurve& koblitz_curve_over(int m) {
  return m == 7 ? tiny_koblitz_curve(1) : golden::binary_curve("K-" + std::to_string(m));
}

inline Pins point_pins(const golden::Point& p) {
  return {{"rsp_x", p.x}, {"rsp_y", p.y}, {"rsp_infinity", p.infinity ? 1 : 0}};
}

inline Pins accepted(Pins pins) {
  pins["rsp_status"] = 0;
  return pins;
}

// On a random curve through a random point, so that every bit of a and b counts.
inline KnownAnswer ladder_answer(int m) {
  const auto& field = koblitz_curve_over(m).field;
  const golden::Point p{random_bits(m), random_bits(m)};
  const golden::Int k = random_bits(m), a = random_bits(m);
  const golden::Int b = field.multiply(p.y, p.y ^ p.x) ^ field.multiply(field.square(p.x), p.x ^ a);
  if (b == 0) return ladder_answer(m);
  const golden::BinaryCurve curve{field, {"random", {}, a, b, {}, 0, 0}};
  return {{{"req_k", k}, {"req_x", p.x}, {"req_y", p.y}, {"req_a", a}, {"req_b", b}},
          accepted(point_pins(curve.multiply(k, p)))};
}

inline KnownAnswer koblitz_answer(int m) {
  const auto& curve = koblitz_curve_over(m);
  const golden::Point p = random_point(curve), q = random_point(curve);
  const golden::Int k = random_bits(m), l = random_bits(m);
  return {{{"req_k", k},
           {"req_px", p.x},
           {"req_py", p.y},
           {"req_l", l},
           {"req_qx", q.x},
           {"req_qy", q.y}},
          accepted(point_pins(curve.add(curve.multiply(k, p), curve.multiply(l, q))))};
}

inline KnownAnswer point_adder_answer(int m) {
  const auto& curve = koblitz_curve_over(m);
  const golden::Point p = random_point(curve), q = random_point(curve);
  return {{{"req_x1", p.x},
           {"req_y1", p.y},
           {"req_infinity1", 0},
           {"req_x2", q.x},
           {"req_y2", q.y},
           {"req_infinity2", 0},
           {"req_a", curve.a}},
          point_pins(curve.add(p, q))};
}

}  // namespace tb
