#include "sim/base/setup.h"

#include <array>

#include "sim/base/status.h"
#include "sim/base/text.h"

namespace sim {

namespace {
constexpr std::array profile_names{"paper", "fast", "lean", "golden"};
}

std::string name(Profile profile) { return profile_names.at(static_cast<size_t>(profile)); }

Profile parse_profile(const std::string& text) {
  for (size_t i = 0; i < profile_names.size(); ++i) {
    if (lower_case(text) == profile_names[i]) return static_cast<Profile>(i);
  }
  throw Error{Status::bad_input,
              "unknown profile " + excerpt(text) + ": choose paper, fast, lean or golden"};
}

}  // namespace sim
