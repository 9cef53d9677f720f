// Where an instruction's fields stand in a word of the ROM, for the assembler and for the searches
// in formal/. format.cpp has the table.
#pragma once

#include <cstdint>
#include <map>

#include "ucode/montgomery/instruction.h"

namespace ucode::montgomery {

enum class Field {
  is_control,
  d,
  // Of arithmetic.
  a,
  b,
  c,
  distance_ab,
  distance_c,
  shape,
  write_when,
  has_c,
  subtract,
  test,     // in a term to fold: the prime is 2^255 - 19
  variant,  // of the shape: FULL is a square, and LOW is a term to fold
  a_is_k,   // a is the constant itself
  b_is_one,
  twice,
  signed_by,
  // Of control.
  slot,
  argument,
  target,
  return_address,
  condition,
  opcode,
  drain,
};

class Format {
 public:
  // For the sequencer's ROM_ADDRESS_BITS. Throws std::runtime_error unless that is from 6 to 17.
  explicit Format(int address_bits);

  int address_bits() const { return spans_.at(Field::target).width; }
  int instruction_bits() const { return spans_.at(Field::is_control).low + 1; }

  uint64_t encode(const Arithmetic& op) const;
  // An address of the second page has the bit above address_bits() set. A branch keeps those two
  // bits in its `d`.
  uint64_t encode(const Control& op, int target, int return_address) const;
  int target_of(uint64_t word) const { return address(word, Field::target, 0); }
  int return_of(uint64_t word) const { return address(word, Field::return_address, 1); }

  template <class Value = int>
  Value read(uint64_t word, Field field) const {
    const auto [low, width] = spans_.at(field);
    return static_cast<Value>(word >> low & ((uint64_t{1} << width) - 1));
  }

 private:
  struct Span {
    int low, width;
  };

  int address(uint64_t word, Field field, int page_bit) const {
    return read(word, field) | (read(word, Field::d) >> page_bit & 1) << address_bits();
  }

  template <class Value>
  uint64_t at(Field field, Value value) const {
    return static_cast<uint64_t>(value) << spans_.at(field).low;
  }

  std::map<Field, Span> spans_;
};

}  // namespace ucode::montgomery
