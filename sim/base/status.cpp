#include "sim/base/status.h"

#include <array>

namespace sim {

std::string name(Status status) {
  static constexpr std::array names{
      "ok",          "out_of_range", "not_on_curve", "not_in_subgroup",
      "bad_modulus", "unsupported",  "bad_input"};
  return names.at(static_cast<size_t>(status));
}

}  // namespace sim
