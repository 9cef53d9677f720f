// What the tests of the synthesis flow share.
#pragma once

#include <cstdlib>
#include <exception>
#include <string>

namespace tb {

// The program that `make test YOSYS=...` names.
inline std::string yosys() {
  const char* program = std::getenv("YOSYS");
  return program == nullptr || *program == '\0' ? "yosys" : program;
}

// The message of what `action` throws; empty if it returns.
template <class Action>
std::string message_of(Action action) {
  try {
    action();
  } catch (const std::exception& error) {
    return error.what();
  }
  return "";
}

}  // namespace tb
