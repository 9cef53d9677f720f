// The forms of key that users bring and OpenSSL does not read either.
#pragma once

#include <optional>
#include <string>

#include "sim/protocols/keys/key.h"

namespace sim {

// The form that a file seems to have, and what to do about it. It goes on from the file's name.
std::optional<std::string> name_other_form(const std::string& contents, KeyUse use);

}  // namespace sim
