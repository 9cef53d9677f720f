// What every test needs: Catch2, seeded random numbers, and readable values in failures.
#pragma once

#include <string>

#include "golden/curve.h"
#include "sim/base/status.h"
#include "tb_cpp/support/catch.h"

namespace tb {

// From PKCORE_SEED (`make test SEED=N`), or a fixed default. Every run prints it.
unsigned long seed();

// From `make test WERROR=1`.
bool warnings_are_errors();

// The numbers of a test case depend on the seed and on its name alone, so that it fails the same
// way when it runs by itself.
void restart_random(const std::string& test_name);
golden::Int random_bits(int bits);
golden::Int random_below(const golden::Int& bound);
// From `low` to `high`, both included.
int random_int(int low, int high);

inline bool contains(const std::string& text, const std::string& part) {
  return text.find(part) != std::string::npos;
}

inline std::string replaced(std::string text, const std::string& from, const std::string& to) {
  for (size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
    text.replace(at, from.size(), to);
  }
  return text;
}

}  // namespace tb

template <>
struct Catch::StringMaker<golden::Int> {
  static std::string convert(const golden::Int& value);
};

template <>
struct Catch::StringMaker<golden::Point> {
  static std::string convert(const golden::Point& point);
};

template <>
struct Catch::StringMaker<sim::Status> {
  static std::string convert(sim::Status status) { return name(status); }
};
