// The curves that users can name.
#pragma once

#include <string_view>
#include <vector>

#include "golden/curve.h"

namespace sim {

const std::vector<const golden::Curve*>& named_curves();

// By any of its names, in either case, with or without the hyphen; null if there is none.
const golden::Curve* find_curve(std::string_view name);

// The same, but throws Error (unsupported) with the list of names.
const golden::Curve& curve_named(std::string_view name);

}  // namespace sim
