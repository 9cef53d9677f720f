#include "ucode/montgomery/format.h"

#include <algorithm>
#include <stdexcept>

namespace ucode::montgomery {

using enum Field;

namespace {

int unit(const std::optional<Place>& place, int otherwise = 0) {
  return place ? place->unit() : otherwise;
}

}  // namespace

Format::Format(int address_bits) {
  // More than the operations' jumps must fit the ROM, and an instruction must fit 64 bits.
  if (address_bits < 6 || address_bits > 17)
    throw std::runtime_error{"the ROM's addresses have 6 to 17 bits"};

  // Each field and its width, from bit 0 up. `is_control` stands above the longer of the two.
  using Fields = std::vector<std::pair<Field, int>>;
  const Fields arithmetic{{d, 9},           {a, 7},          {b, 9},     {c, 7},
                          {distance_ab, 4}, {distance_c, 4}, {shape, 2}, {write_when, 2},
                          {has_c, 1},       {subtract, 1},   {test, 1},  {variant, 1},
                          {a_is_k, 1},      {b_is_one, 1},   {twice, 1}, {signed_by, 2}};
  const Fields control{{d, 9},
                       {slot, 4},
                       {argument, 4},
                       {target, address_bits},
                       {return_address, address_bits},
                       {condition, 5},
                       {opcode, 5},
                       {drain, 1}};

  int longest = 0;
  for (const Fields& fields : {arithmetic, control}) {
    int low = 0;
    for (const auto& [field, width] : fields) {
      spans_[field] = {low, width};
      low += width;
    }
    longest = std::max(longest, low);
  }
  spans_[is_control] = {longest, 1};
}

uint64_t Format::encode(const Arithmetic& op) const {
  return at(d, unit(op.d)) | at(a, unit(op.a, op.constant)) | at(b, unit(op.b)) |
         at(c, unit(op.c)) | at(distance_ab, op.distance_ab) | at(distance_c, op.distance_c) |
         at(shape, op.shape) | at(write_when, op.d ? op.write_when : WriteWhen::never) |
         at(has_c, op.c.has_value()) | at(subtract, op.subtract) |
         at(test, op.test || op.prime == Prime::p25519) | at(variant, op.square() || op.fold) |
         at(a_is_k, !op.a) | at(b_is_one, !op.b) | at(twice, op.twice) |
         at(signed_by, op.signed_by);
}

uint64_t Format::encode(const Control& op, int target, int return_address) const {
  const int page = 1 << address_bits();
  const int stretch = op.fixed_bytes << stretch_bits | static_cast<int>(op.stretch);
  return at(d, op.unit | target / page | return_address / page << 1) | at(slot, op.slot) |
         at(argument, op.argument) | at(Field::target, target % page | stretch) |
         at(Field::return_address, return_address % page) | at(condition, op.condition) |
         at(condition, op.load) | at(opcode, op.opcode) | at(drain, op.drain) |
         at(is_control, true);
}

}  // namespace ucode::montgomery
