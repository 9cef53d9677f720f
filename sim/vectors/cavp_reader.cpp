#include "sim/vectors/cavp_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <set>
#include <span>

#include "sim/base/curve.h"
#include "sim/base/registry.h"
#include "sim/base/status.h"
#include "sim/base/text.h"
#include "sim/vectors/padding.h"

namespace sim::vectors {

namespace {

constexpr int most_lines = 2'000'000;  // 64 MiB of short ones would fill the memory

struct Section {
  std::string heading;
  int line = 0;
  std::optional<Padding> title{};  // what the comments above it name
  std::vector<Field> fields{};
  std::optional<Field> prose{};  // the first line that is no field
};

bool knows(const Kind& kind, const Field& field) {
  return field.is_among(kind.required) || field.is_among(kind.optional) ||
         field.is_among(kind.shared);
}

// Takes one line from the front of the text, with its end.
std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1);
  text.remove_prefix(line.size());
  return line;
}

// "EM with hash moved = ..." shows how a bad signature was made, and "!!" stands between keys.
bool is_remark(std::string_view line) {
  const std::string start = lower_case(line.substr(0, 8));
  return start == "em with " || start == "ir with " || line == "!!";
}

// Whether the text has a number in a field, and somewhere every field that some kind requires,
// however damaged it is. A Readme may explain the fields, but in words.
bool has_fields_of_a_kind(std::string_view text) {
  constexpr size_t least_digits = 8;
  std::set<std::string> names;
  bool has_number = false;
  for (int lines = 0; !text.empty() && lines < most_lines; ++lines) {
    const std::string_view line = take_line(text);
    const size_t equals = line.find('=');
    if (equals == std::string_view::npos) continue;
    names.insert(lower_case(trim(line.substr(0, equals))));
    const std::string_view value = trim(line.substr(equals + 1));
    has_number |=
        std::min(value.find_first_not_of("0123456789abcdefABCDEFx"), value.size()) >= least_digits;
  }
  const auto is_there = [&](const std::string& name) { return names.contains(lower_case(name)); };
  return has_number && std::ranges::any_of(registry<Kind>(), [&](const Kind& kind) {
           return std::ranges::all_of(kind.required, is_there);
         });
}

// "[B.4.2 Key Pair Generation by Testing Candidates]" stands inside a curve's section.
bool is_subheading(std::string_view heading) { return lower_case(heading).starts_with("b.4."); }

class Parser {
 public:
  explicit Parser(std::string file) : file_{std::move(file)} {}

  Contents parse(const std::string& text) {
    const std::vector<Section> sections = split(text);
    std::vector<size_t> starts;
    for (const Section& section : sections) {
      starts.push_back(contents_.records.size());
      read(section);
    }
    if (contents_.records.empty()) {
      throw fault(std::max(lines_, 1), "the file ends without a CAVP record");
    }
    if (sections.back().fields.empty()) {
      warn(sections.back().line, "the last section has no records; is the file cut?");
    }
    if (!text.ends_with('\n')) check_last_value(sections.back());
    starts.push_back(contents_.records.size());
    for (size_t i = 0; i < sections.size(); ++i) {
      settle_padding(std::span{contents_.records}.subspan(starts[i], starts[i + 1] - starts[i]),
                     sections[i].title);
    }
    return std::move(contents_);
  }

 private:
  Error fault(int line, const std::string& message) const { return fault_at(file_, line, message); }

  void warn(int line, const std::string& message) {
    contents_.warnings.push_back(fmt::format("{}:{}: {}", file_, line, message));
  }

  std::vector<Section> split(std::string_view text) {
    int filled = 0;
    std::vector<Section> sections(1);
    std::optional<Padding> title;
    while (!text.empty()) {
      const std::string_view whole = take_line(text);
      const std::string_view line = trim(whole.substr(0, whole.find('#')));
      ++lines_;
      if (line.empty() && whole.find('#') != std::string_view::npos) {
        if (last_filled_ > last_comment_) title.reset();  // another file starts
        last_comment_ = lines_;
        if (!title) title = padding_in_title(whole);
      }
      if (line.empty() || is_remark(line)) continue;
      last_filled_ = lines_;
      if (++filled > most_lines) throw fault(lines_, "the file has over two million lines of text");

      if (line.starts_with('[')) {
        if (!line.ends_with(']')) throw fault(lines_, "the heading has no ']'; is the file cut?");
        const std::string_view heading = trim(line.substr(1, line.size() - 2));
        if (!is_subheading(heading)) sections.push_back({std::string{heading}, lines_, title});
      } else if (const size_t equals = line.find('='); equals != std::string_view::npos) {
        sections.back().fields.push_back({std::string{trim(line.substr(0, equals))},
                                          std::string{trim(line.substr(equals + 1))}, lines_});
      } else if (!sections.back().prose) {
        sections.back().prose = Field{"", std::string{line}, lines_};
      }
    }
    return sections;
  }

  // Whether the section is the first lines of a record like the last one, and no more. A cut ECDSA
  // record would otherwise pass for a whole one of another kind.
  bool stops_short(const Section& section) const {
    const auto& before = contents_.records.back().fields;
    return section.fields.size() < before.size() &&
           std::equal(section.fields.begin(), section.fields.end(), before.begin(),
                      [](const Field& a, const Field& b) { return a.is(b.name); });
  }

  // Of the kinds that know every field of the section, the one that misses the fewest. A cut
  // section can fit several, and is then of the same kind as the section before it.
  const Kind& identify(const Section& section) const {
    std::vector<const Kind*> kinds;
    for (const Kind& kind : registry<Kind>()) kinds.push_back(&kind);
    for (const Field& field : section.fields) {
      std::erase_if(kinds, [&](const Kind* kind) { return !knows(*kind, field); });
      if (kinds.empty()) {
        throw fault(field.line,
                    "no known kind of CAVP record has the field " + excerpt(field.name) + " here");
      }
    }
    const auto badness = [&](const Kind* kind) {
      const auto absent = [&](const std::string& name) {
        return std::none_of(section.fields.begin(), section.fields.end(),
                            [&](const Field& field) { return field.is(name); });
      };
      const auto missing = std::count_if(kind->required.begin(), kind->required.end(), absent);
      const bool as_before = !contents_.records.empty() && contents_.records.back().kind == kind;
      return std::tuple{missing > 0 && !(as_before && stops_short(section)), !as_before, missing};
    };
    return **std::min_element(kinds.begin(), kinds.end(), [&](const Kind* a, const Kind* b) {
      return badness(a) < badness(b);
    });
  }

  void read(const Section& section) {
    const Kind* kind = section.fields.empty() ? nullptr : &identify(section);
    if (section.prose && (kind == nullptr || !kind->has_prose)) {
      throw fault(section.prose->line, "expected `name = value` but found " +
                                           excerpt(section.prose->value) +
                                           "; is the file cut, or no CAVP file?");
    }
    if (kind == nullptr) return;
    if (section.heading.empty()) {
      throw fault(section.fields.front().line, "a record stands before any [section] heading");
    }

    std::vector<Field> shared, own;
    size_t count = 0;
    const auto finish_record = [&] {
      if (own.empty()) return;
      Record record{kind, file_, section.heading, own.front().line, count++, shared};
      record.fields.insert(record.fields.end(), own.begin(), own.end());
      own.clear();
      add(std::move(record));
    };
    for (const Field& field : section.fields) {
      if (kind->has_prose && field.value.empty()) continue;
      const auto same = [&](const Field& other) { return other.is(field.name); };
      const bool is_shared = field.is_among(kind->shared);
      if (is_shared || std::any_of(own.begin(), own.end(), same)) finish_record();
      std::erase_if(shared, same);
      (is_shared ? shared : own).push_back(field);
    }
    if (own.empty()) {
      throw fault(section.fields.back().line, "no record follows this line; is the file cut?");
    }
    finish_record();
    check_announced_count(section, count);
  }

  void add(Record record) {
    const int end = record.fields.back().line;
    for (const auto& name : record.kind->required) {
      if (record.has(name)) continue;
      throw fault(end, fmt::format("the record that starts at line {} has no {}{}", record.line,
                                   name, end == last_filled_ ? "; is the file cut?" : ""));
    }
    for (const Field& field : record.fields) {
      if (field.value.empty()) throw fault(field.line, field.name + " has no value");
    }
    contents_.add(std::move(record));
  }

  // A section that opens with a short decimal `N` announces its records. Users shorten files on
  // purpose, so that fewer records are worth a warning only.
  void check_announced_count(const Section& section, size_t count) {
    const Field& first = section.fields.front();
    if (!first.is("N") || first.value.size() > 4) return;
    const char* end = first.value.data() + first.value.size();
    size_t announced = 0;
    if (std::from_chars(first.value.data(), end, announced).ptr == end && announced > count) {
      warn(section.fields.back().line,
           fmt::format("[{}] announces {} records but has {}; is the file cut?", section.heading,
                       first.value, count));
    }
  }

  // The last line has no line end. NIST pads a section's numbers to one length, so a value that
  // is shorter than all its like is cut. Without its like, the field before it is the measure.
  void check_last_value(const Section& section) const {
    if (section.fields.size() < 2 || section.fields.back().line != lines_) return;
    const Field& last = section.fields.back();
    bool cut = last.value.find('(') != std::string::npos && !last.value.ends_with(')');
    if (last.is("SaltVal")) {
      cut = salt_is_cut();
    } else if (!last.is_among(contents_.records.back().kind->textual)) {
      std::optional<size_t> shortest;
      for (const Field& field : section.fields) {
        if (&field != &last && field.is(last.name)) {
          shortest = std::min(field.value.size(), shortest.value_or(field.value.size()));
        }
      }
      cut = last.value.size() < shortest.value_or(least_digits_after(section.fields.end()[-2]));
    }
    if (cut) throw fault(last.line, "the file is cut in the middle of " + last.name);
  }

  // A salt's length goes with the hash.
  bool salt_is_cut() const {
    const Record& last = contents_.records.back();
    if (last.index == 0) return false;
    const Record& before = contents_.records.end()[-2];
    return before.has("SaltVal") && before.field("SHAAlg").value == last.field("SHAAlg").value &&
           before.field("SaltVal").value.size() > last.field("SaltVal").value.size();
  }

  // A message has any length, and NIST pads some points beyond the bytes of their field.
  size_t least_digits_after(const Field& before) const {
    if (before.is("Msg")) return 0;
    const golden::Curve* curve = find_curve(contents_.records.back().curve_name());
    if (curve == nullptr) return before.value.size();
    return std::min(before.value.size(), to_hex(0, curve->bits()).size());
  }

  std::string file_;
  int lines_ = 0, last_filled_ = 0, last_comment_ = 0;
  Contents contents_;
};

}  // namespace

Contents parse(const std::string& text, const std::string& file) {
  const std::string plain = plain_text(text);
  try {
    return Parser{file}.parse(plain);
  } catch (const Error& error) {
    if (has_fields_of_a_kind(plain)) throw;
    throw NoKnownRecord{error};
  }
}

}  // namespace sim::vectors
