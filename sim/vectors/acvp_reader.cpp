#include "sim/vectors/acvp_reader.h"

#include <algorithm>

#include "sim/base/registry.h"
#include "sim/base/text.h"
#include "sim/vectors/json.h"

namespace sim::vectors {

namespace {

using Type = Json::Type;

const Kind skipped{.name = "skipped",
                   .required = {"reason"},
                   .textual = {"reason"},
                   .check = [](const Record& record, const Setup&) -> Verdict {
                     throw Error{Status::unsupported, record.field("reason").value};
                   }};

class Reader {
 public:
  explicit Reader(std::string file) : file_{std::move(file)} {}

  Contents read(const Json& document) {
    read_set(document);
    if (document.type == Type::array) {
      for (const Json& item : document.items) read_set(item);
    }
    if (incomplete_ && !any_whole_) {
      throw NoKnownRecord{
          {Status::bad_input, std::string{incomplete_->what()} +
                                  "; ACVP's internalProjection.json has both inputs and answers"}};
    }
    if (incomplete_) throw Error{*incomplete_};
    if (contents_.records.empty()) {
      throw NoKnownRecord{fault(document, "the JSON has no ACVP testGroups with tests")};
    }
    return std::move(contents_);
  }

 private:
  Error fault(const Json& at, const std::string& message) const {
    return fault_at(file_, at.line, message);
  }

  const Json* find(const Json& object, std::string_view key, Type type) const {
    static const std::map<Type, std::string> names{
        {Type::string, "a string"}, {Type::word, "a number"}, {Type::array, "an array"}};
    const Json* found = nullptr;
    for (const Json& member : object.items) {
      if (member.key != key || member.type == Type::null) continue;
      if (found != nullptr) throw fault(member, member.key + " is given twice");
      if (member.type != type) throw fault(member, member.key + " is not " + names.at(type));
      found = &member;
    }
    return found;
  }

  std::string text(const Json& object, std::string_view key, Type type = Type::string) const {
    const Json* member = find(object, key, type);
    return member == nullptr ? "" : member->text;
  }

  void read_set(const Json& set) {
    const Json* groups = find(set, "testGroups", Type::array);
    if (groups == nullptr) return;
    const std::string algorithm = text(set, "algorithm"), mode = text(set, "mode");
    if (algorithm.empty()) {
      throw NoKnownRecord{fault(set, "the ACVP vector set names no algorithm")};
    }
    const auto& suites = registry<Suite>();
    const auto suite = std::find_if(suites.begin(), suites.end(), [&](const Suite& candidate) {
      return lower_case(candidate.algorithm) == lower_case(algorithm) &&
             lower_case(candidate.mode) == lower_case(mode);
    });
    const std::string unknown = "this build has no " + excerpt(trim(algorithm + " " + mode));
    for (const Json& group : groups->items) {
      const Json* tests = find(group, "tests", Type::array);
      if (tests == nullptr) throw fault(group, "the group has no tests");
      if (suite == suites.end()) {
        skip(group, *tests, unknown);
      } else if (lower_case(text(group, "conformance")) == "sp800-106") {
        skip(group, *tests, "this build has no randomized hashing (SP 800-106)");
      } else if (lower_case(text(group, "testType")) == "ldt") {
        skip(group, *tests, "the large data tests (LDT) hash gigabytes");
      } else {
        read_group(*suite, group, *tests);
      }
    }
  }

  // As a CAVP file would have it.
  std::string heading(const Suite& suite, const Json& group) const {
    const std::string curve = text(group, "curve"), hash = text(group, "hashAlg");
    if (!curve.empty()) return hash.empty() ? curve : curve + "," + hash;
    const std::string modulo = text(group, "modulo", Type::word);
    return modulo.empty() ? suite.algorithm : "mod = " + modulo;
  }

  void skip(const Json& group, const Json& tests, const std::string& reason) {
    const std::string curve = text(group, "curve");
    size_t index = 0;
    for (const Json& test : tests.items) {
      contents_.add({&skipped, file_, curve, test.line, index++, {{"reason", reason, test.line}}});
    }
  }

  // The members that the suite's kind knows. NIST writes an absent number as "".
  std::vector<Field> fields_of(const Suite& suite, const Json& object) const {
    std::vector<Field> fields;
    for (const Json& member : object.items) {
      const auto alias = suite.aliases.find(member.key);
      const Field field{member.key, member.text, member.line,
                        alias == suite.aliases.end() ? "" : alias->second};
      if (!field.is_among(suite.kind.required) && !field.is_among(suite.kind.optional)) continue;
      if (member.type == Type::null) continue;
      if (member.type != Type::string &&
          (member.type != Type::word || !field.is_among(suite.kind.textual))) {
        throw fault(member, member.key + " is not a string");
      }
      const auto same = [&](const Field& other) { return other.is(field.key()); };
      if (std::any_of(fields.begin(), fields.end(), same)) {
        throw fault(member, member.key + " is given twice");
      }
      if (!field.value.empty() || field.is_among({"Msg", "key"})) fields.push_back(field);
    }
    return fields;
  }

  void read_group(const Suite& suite, const Json& group, const Json& tests) {
    const std::vector<Field> shared = fields_of(suite, group);
    const std::string section = heading(suite, group);
    size_t index = 0;
    const auto add = [&](int line, std::vector<Field> fields) {
      Record record{&suite.kind, file_, section, line, index++, std::move(fields)};
      for (const Field& field : shared) {
        if (!record.has(field.key())) record.fields.push_back(field);
      }
      add_if_whole(suite, std::move(record));
    };
    for (const Json& test : tests.items) {
      const std::vector<Field> own = fields_of(suite, test);
      const Json* results =
          suite.checkpoint.empty() ? nullptr : find(test, "resultsArray", Type::array);
      if (results == nullptr || results->items.empty()) {
        add(test.line, own);
        continue;
      }
      std::optional<Field> previous;
      for (const Json& result : results->items) {
        std::vector<Field> fields = own;
        if (previous) fields.push_back(*previous);
        const std::string answer = text(result, suite.checkpoint);
        std::erase_if(fields, [&](const Field& field) { return field.is(suite.checkpoint); });
        if (!answer.empty()) fields.push_back({suite.checkpoint, answer, result.line});
        previous = {previous_answer, answer, result.line};
        add(result.line, fields);
      }
    }
  }

  void add_if_whole(const Suite& suite, Record record) {
    for (const std::string& name : suite.kind.required) {
      if (record.has(name)) continue;
      if (!incomplete_) {
        incomplete_ = fault_at(file_, record.line, "the test has no " + acvp_name(suite, name));
      }
      return;
    }
    any_whole_ = true;
    contents_.add(std::move(record));
  }

  static std::string acvp_name(const Suite& suite, const std::string& name) {
    for (const auto& [acvp, ours] : suite.aliases) {
      if (ours == name) return acvp;
    }
    return name;
  }

  std::string file_;
  Contents contents_;
  std::optional<Error> incomplete_;  // the first test that lacks a field
  bool any_whole_ = false;
};

}  // namespace

bool starts_like_json(std::string_view text) {
  text = trim(text);
  if (!text.starts_with('[')) return text.starts_with('{');
  text = trim(text.substr(1));
  return text.starts_with('{') || text.starts_with('[');
}

Contents parse_acvp(const std::string& text, const std::string& file) {
  try {
    return Reader{file}.read(parse_json(text, file));
  } catch (const Error& error) {
    if (text.find("\"vsId\"") != std::string::npos ||
        text.find("\"testGroups\"") != std::string::npos) {
      throw;
    }
    throw NoKnownRecord{error};
  }
}

}  // namespace sim::vectors
