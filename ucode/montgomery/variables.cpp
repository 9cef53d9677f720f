#include "ucode/montgomery/variables.h"

#include <algorithm>

namespace ucode::montgomery {

std::vector<int> Size::units_at(int unit) const {
  std::vector<int> units;
  for (int half = 0; half <= (wide ? 1 : 0); ++half) {
    for (int part = 0; part < (is_short ? 1 : long_units); ++part) {
      units.push_back(unit + half * long_units + part);
    }
  }
  return units;
}

// The hardware ORs a word's index into an address, so numbers are aligned. One of single length
// goes where it spoils no room for a double-length one, if it can.
std::optional<int> take_units(std::set<int>& free, Size size) {
  const auto fits = [&](int unit) {
    const bool aligned =
        (size.is_short || unit % long_units == 0) && (!size.wide || (unit & long_units) == 0);
    return aligned &&
           std::ranges::all_of(size.units_at(unit), [&](int u) { return free.contains(u); });
  };
  auto found = std::ranges::find_if(free, [&](int unit) {
    return fits(unit) && (size.wide || !free.contains(unit ^ long_units));
  });
  if (found == free.end()) found = std::ranges::find_if(free, fits);
  if (found == free.end()) return std::nullopt;
  const int first = *found;
  for (const int unit : size.units_at(first)) free.erase(unit);
  return first;
}

Variables::Variables() {
  for (int unit = 0; unit < first_table_unit; ++unit) free_.insert(unit);
  for (int unit = 0; unit < kept_units; ++unit) free_kept_.insert(first_kept_unit + unit);
}

void Variables::declare(Line& line, Size size, bool kept) {
  const auto unit = take_units(kept ? free_kept_ : free_, size);
  if (!unit) throw line.error("the working memory is full");
  declare_at(line, *unit, size.wide);
}

void Variables::declare_at(Line& line, int unit, bool wide) {
  add(line.take().text, {{.id = unit}, wide}, line);
}

void Variables::declare_comb(Line& line, int selector) {
  const std::string name = line.take().text;
  int operand = first_comb_operand + selector;
  for (const char* coordinate : {".x", ".y", ".z"}) {
    add(name + coordinate, {{.id = operand}}, line);
    operand += comb_selectors;
  }
}

void Variables::declare_within(Line& line) {
  const Token name = line.take();
  const Place host = read(name, line).place;
  if (!host.common() || host.id % long_units != 0) throw line.error("expected a long global");
  for (int part = 0; part < long_units && !line.done(); ++part) {
    if (part != 0 || !line.accept(name.text)) declare_at(line, host.id + part);
  }
}

void Variables::add(const std::string& name, const Variable& variable, const Line& line) {
  if (!globals_.emplace(name, variable).second) throw line.error(name + " is declared twice");
}

std::optional<Variable> Variables::find(const Token& name) const {
  if (globals_.contains(name.text)) return globals_.at(name.text);
  const std::pair key{name.scope, name.text};
  if (temporaries_.contains(key)) return temporaries_.at(key);

  const bool upper = name.text.ends_with(".hi"), crossed = name.text.ends_with(".crossed");
  if (!upper && !crossed && !name.text.ends_with(".lo")) return std::nullopt;
  const auto whole = find({name.text.substr(0, name.text.rfind('.')), name.scope});
  if (whole && crossed) {
    if (whole->place.temporary || whole->place.id >= crossed_units) {
      throw std::runtime_error{name.text + ": only one of the first globals can be crossed"};
    }
    return Variable{{.id = first_crossed_operand + whole->place.id}};
  }
  if (!whole || !whole->wide) return std::nullopt;
  return Variable{{whole->place.temporary, whole->place.id, upper}};
}

Variable Variables::read(const Token& name, const Line& line) const {
  const auto variable = find(name);
  if (!variable) throw line.error(name.text + " has no value here");
  return *variable;
}

Variable Variables::write(const Token& name, bool wide, const Line& line) {
  const auto known = find(name);
  if (known && !known->place.temporary) {
    if (known->wide != wide) throw line.error(name.text + " has another length");
    return *known;
  }
  return temporaries_[{name.scope, name.text}] = {new_temporary(), wide};
}

bool Variables::rename(const Token& name, const Variable& value) {
  if (globals_.contains(name.text) || !value.place.temporary) return false;
  temporaries_[{name.scope, name.text}] = value;
  return true;
}

}  // namespace ucode::montgomery
