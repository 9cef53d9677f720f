// The reference's numbers and curves in the forms that the C driver takes.
#pragma once

#include <string_view>
#include <vector>

#include "driver/pkcore.h"
#include "golden/curve.h"

namespace sim {

// A view of plain bytes, such as a message.
inline pk_number driver_bytes(std::string_view bytes) {
  return pk_bytes(reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size());
}

// The SHA-2 of 224, 256, 384 or 512 bits.
pk_sha driver_sha(int bits);

// A big-endian byte string.
class DriverNumber {
 public:
  // Of at least `length` bytes, and more if the value needs them.
  explicit DriverNumber(const golden::Int& value, size_t length = 1);

  operator pk_number() const { return pk_bytes(bytes_.data(), bytes_.size()); }
  uint8_t* data() { return bytes_.data(); }
  size_t size() const { return bytes_.size(); }
  golden::Int value() const;

 private:
  std::vector<uint8_t> bytes_;
};

struct DriverPoint {
  explicit DriverPoint(const golden::Point& point, size_t length = 1)
      : x{point.x, length}, y{point.y, length} {}
  operator pk_point() const { return {x, y}; }
  golden::Point value() const { return {x.value(), y.value()}; }

  DriverNumber x, y;
};

// The driver's own table where that has the same name and numbers, and else a user's curve.
class DriverCurve {
 public:
  explicit DriverCurve(const golden::Curve& curve);
  DriverCurve(const DriverCurve&) = delete;

  operator const pk_curve*() const { return chosen_; }
  size_t field_bytes() const { return pk_field_bytes(chosen_); }
  size_t order_bytes() const { return pk_order_bytes(chosen_); }

 private:
  DriverNumber p_, a_, b_, gx_, gy_, n_;
  pk_curve own_{};
  const pk_curve* chosen_ = &own_;
};

}  // namespace sim
