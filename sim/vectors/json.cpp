#include "sim/vectors/json.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <sstream>
#include <utility>

#include "sim/base/text.h"
#include "sim/vectors/contents.h"

namespace sim::vectors {

namespace {

class Builder : public nlohmann::json::json_sax_t {
 public:
  Builder(const std::string& text, const std::string& file)
      : text_{text}, file_{file}, stream_{text} {}

  Json build() {
    nlohmann::json::sax_parse(stream_, this);
    return std::move(open_.front().items.front());
  }

  bool null() override { return add(Json::Type::null); }
  bool boolean(bool value) override { return add(Json::Type::word, value ? "true" : "false"); }
  bool number_integer(int64_t value) override {
    return add(Json::Type::word, std::to_string(value));
  }
  bool number_unsigned(uint64_t value) override {
    return add(Json::Type::word, std::to_string(value));
  }
  bool number_float(double /*value*/, const std::string& text) override {
    return add(Json::Type::word, text);
  }
  bool string(std::string& text) override { return add(Json::Type::string, std::move(text)); }
  bool binary(binary_t& /*bytes*/) override { return false; }  // JSON has none
  bool key(std::string& key) override {
    key_ = std::move(key);
    return true;
  }
  bool start_object(size_t /*size*/) override { return open(Json::Type::object); }
  bool start_array(size_t /*size*/) override { return open(Json::Type::array); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }

  bool parse_error(size_t position, const std::string& token,
                   const nlohmann::json::exception& /*error*/) override {
    if (position > text_.size()) throw fault("the JSON stops short; is the file cut?");
    constexpr size_t shown = 20;
    throw fault("the JSON is malformed at the end of " +
                excerpt(token.substr(token.size() - std::min(token.size(), shown))));
  }

 private:
  // The parser has read one character past a number, and that may be a line's end.
  int line() {
    const size_t read = stream_.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in);
    for (; counted_ + 1 < read; ++counted_) line_ += text_[counted_] == '\n' ? 1 : 0;
    return line_;
  }

  Error fault(const std::string& message) { return fault_at(file_, line(), message); }

  Json make(Json::Type type, std::string text = {}) {
    constexpr int most_values = 2'000'000;
    if (++values_ > most_values) throw fault("the JSON has over two million values");
    return {type, line(), std::exchange(key_, {}), std::move(text)};
  }

  bool add(Json::Type type, std::string text = {}) {
    open_.back().items.push_back(make(type, std::move(text)));
    return true;
  }

  bool open(Json::Type type) {
    constexpr size_t deepest = 32;
    if (open_.size() > deepest) throw fault("the JSON is nested more than 32 deep");
    open_.push_back(make(type));
    return true;
  }

  bool close() {
    Json whole = std::move(open_.back());
    open_.pop_back();
    open_.back().items.push_back(std::move(whole));
    return true;
  }

  const std::string &text_, &file_;
  std::istringstream stream_;
  size_t counted_ = 0;
  int line_ = 1, values_ = 0;
  std::string key_;
  std::vector<Json> open_{{Json::Type::array, 0}};  // the first holds the document
};

}  // namespace

Json parse_json(const std::string& text, const std::string& file) {
  return Builder{text, file}.build();
}

}  // namespace sim::vectors
