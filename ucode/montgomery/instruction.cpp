#include "ucode/montgomery/instruction.h"

#include <algorithm>

namespace ucode::montgomery {

namespace {

Places halves(const std::optional<Place>& place, bool wide) {
  if (!place) return {};
  if (!wide) return {*place};
  return {*place, {place->temporary, place->id, true}};
}

}  // namespace

bool meet(const Places& x, const Places& y) {
  const auto same = [](const Place& one, const Place& other) {
    if (one.crossed() || other.crossed()) {
      const auto pair = [](const Place& place) {
        return (place.unit() - (place.crossed() ? first_crossed_operand : 0)) / 2;
      };
      return !one.temporary && !other.temporary && pair(one) == pair(other);
    }
    if (one.common() || one.id < first_comb_operand) return one == other;
    return !other.temporary && one.id / comb_selectors == other.id / comb_selectors;
  };
  return std::find_first_of(x.begin(), x.end(), y.begin(), y.end(), same) != x.end();
}

Places Arithmetic::factors() const {
  Places places = halves(a, false);
  if (b) places.push_back(*b);
  return places;
}

Places Arithmetic::addend() const {
  return halves(c, shape == Shape::full || shape == Shape::high);
}

Places Arithmetic::results() const { return halves(d, wide_d()); }

}  // namespace ucode::montgomery
