#include "tb_cpp/support/support.h"

#include <cstdlib>
#include <random>

namespace tb {

namespace {

std::mt19937_64 generator;

}  // namespace

unsigned long seed() {
  const char* given = std::getenv("PKCORE_SEED");
  return given != nullptr && *given != '\0' ? std::stoul(given) : 163;
}

bool warnings_are_errors() {
  const char* given = std::getenv("WERROR");
  return given != nullptr && *given != '\0' && *given != '0';
}

void restart_random(const std::string& test_name) {
  const std::string material = std::to_string(seed()) + test_name;
  std::seed_seq sequence(material.begin(), material.end());
  generator.seed(sequence);
}

golden::Int random_bits(int bits) {
  golden::Int value;
  for (int have = 0; have < bits; have += 32) {
    value = (value << 32) + static_cast<uint32_t>(generator());
  }
  return value % golden::power_of_two(bits);
}

golden::Int random_below(const golden::Int& bound) {
  return random_bits(golden::bit_length(bound) + 64) % bound;
}

int random_int(int low, int high) {
  return low + static_cast<int>(random_below(golden::Int{high} - low + 1).get_si());
}

}  // namespace tb

std::string Catch::StringMaker<golden::Int>::convert(const golden::Int& value) {
  return std::string{value < 0 ? "-0x" : "0x"}.append(golden::Int{abs(value)}.get_str(16));
}

std::string Catch::StringMaker<golden::Point>::convert(const golden::Point& point) {
  if (point.is_infinity()) return "O";
  return "(0x" + point.x.get_str(16) + ", 0x" + point.y.get_str(16) + ")";
}
