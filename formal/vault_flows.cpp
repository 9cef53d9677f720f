// Usage: vault_flows ROM
// Follows every path of every operation through pk_vault_rom.v, with terms in place of numbers and
// with the lengths left open. `Path` has the rules for each instruction, and `Promise` what a
// request that ends well must leave. Exits with 0 if all hold, 1 if one does not, and 2 on an
// error.
#include <algorithm>
#include <array>
#include <bitset>
#include <fstream>
#include <iostream>
#include <map>
#include <set>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "ucode/vault/instruction.h"

namespace {

using namespace ucode::vault;
using Text = std::string;

struct Violation : std::runtime_error {
  using runtime_error::runtime_error;
};

void require(bool holds, const Text& otherwise) {
  if (!holds) throw Violation{otherwise};
}

// A length is a number of bytes, or stands for one of the request's.
constexpr int m = mod_bytes, e = exp_bytes, p = prime_bytes, twice_m = blinded_bytes + 1;
bool is_number(int length) { return length < m || length > twice_m; }

struct Place {
  int address, length;
  Text name{};
};

// ---- What the search takes as given ----

enum Operation : uint8_t {
  blind = 1,
  binary_multiply,
  seal,
  seal_rsa,
  seal_random,
  seal_derived,
  destroy,
  lock,
  public_key,
  sign,
  ecdh = 12,
  x25519,
  rsa,
  begin = 20,
  absorb,
  rewind,
  finish
};

// The length of each source in pk_top_rows_vault.v, or 0. Source i is the term `in<i>`.
const std::map<int, std::array<int, 9>> sources{{blind, {0, 0, 0, 0, 0, 0, 0, 0, 32}},
                                                {binary_multiply, {0, m, m, m, m, m, m, 0, 32}},
                                                {seal, {32, m, m, m, m, m, m, m, 32}},
                                                {seal_rsa, {32, m, e, p, p, p, p, p, 32}},
                                                {seal_random, {32, m, m, m, m, m, m, 0, 32}},
                                                {seal_derived, {32, m, m, m, m, m, m, e, 32}},
                                                {destroy, {32}},
                                                {lock, {}},
                                                {public_key, {32, 0, 0, 0, m}},
                                                {sign, {32, m, e, 0, m, 0, 0, 0, 32}},
                                                {ecdh, {32, m, m, 0, m, 0, 0, 0, 32}},
                                                {x25519, {32, m, 0, 0, 0, 0, 0, 0, 32}},
                                                {rsa, {32, m, 0, 0, m, 0, 0, 0, 32}},
                                                {begin, {32, 0, e}},
                                                {absorb, {32, m}},
                                                {rewind, {32, 0, e, 0, 0, 0, 0, 0, 32}},
                                                {finish, {32, 0, 0, 0, 0, 0, 0, 0, 32}}};

bool is_private_source(int operation, int source) {
  return source == 8 || (operation == binary_multiply && source == 3) ||
         (operation == seal && source == 7) || (operation == seal_rsa && source >= 3);
}

// A record, by its key's use. Creation must leave these, and a use finds nothing else.
constexpr int first_private_word = 148, record_words = 512, summed_bytes = 664;
const Place record_sum{0, 4, "sum"}, padded_e{132, 64, "padded_e"};
const std::vector<Place> record_head{{1, 4, "bytes"}, {2, 4, "kind"}},
    curve_record{{3, m, "p"},   {21, m, "a"},  {39, m, "b"},  {57, m, "n"}, {75, m, "gx"},
                 {93, m, "gy"}, {111, m, "x"}, {129, m, "y"}, {148, m, "d"}},
    record_25519{{111, 32, "x"}, {148, 32, "d"}, {156, 32, "prefix"}},
    rsa_record{{3, 4, "lengths"}, {4, m, "n"},    {132, e, "e"},  {148, p, "p"},
               {220, p, "q"},     {292, p, "dp"}, {364, p, "dq"}, {436, p, "qinv"}};

// What an Ed25519 signature keeps in the work memory from one request to the next.
const Place nonce_state{1280, 200, "nonce_state"}, challenge_state{1330, 200, "challenge_state"},
    spare_state{1380, 200, "spare_state"}, nonce{1430, 64, "nonce"},
    commitment{1446, 32, "commit(nonce)"};

// The engines' operations, after docs/montgomery.md and docs/sha2.md.
enum class Secrets : uint8_t { none, blinded, plainly };
struct Request {
  Text name;
  std::map<int, int> reads;  // the length of each slot
  std::vector<int> results;
  Secrets secrets;
};
constexpr int random_slot = 9, long_scalar_slot = 10;
constexpr int on_montgomery = 1, on_hash = 2, on_ladder = 4;
const std::map<std::pair<int, int>, Request> requests = [] {
  using enum Secrets;
  const auto all = [](const std::vector<int>& slots) {
    std::map<int, int> reads;
    for (const int slot : slots) reads[slot] = m;
    return reads;
  };
  const std::map<int, int> crt{{0, m}, {1, m}, {3, e}, {4, p}, {5, p}, {6, p}, {7, p}, {8, p}};
  constexpr int mont = on_montgomery, hash = on_hash, hashed = twice_m;
  return std::map<std::pair<int, int>, Request>{
      {{mont, 2}, {"add", all({0, 1, 2}), {m}, plainly}},
      {{mont, 6}, {"power", {{0, m}, {1, m}, {3, e}}, {m}, none}},
      {{mont, 7}, {"rsa", crt, {m}, blinded}},
      {{mont, 8}, {"multiply", {{0, m}, {1, m}, {2, m}, {3, e}, {4, m}, {5, m}}, {m, m}, none}},
      {{mont, 10}, {"stretch", all({3, 6}), {blinded_bytes}, blinded}},
      {{mont, 11}, {"digest", all({0, 1}), {m}, none}},
      {{mont, 12}, {"blind", {}, {}, none}},
      {{mont, 13}, {"multiply", all({0, 1, 2, 3, 4, 5, 6}), {m, m}, blinded}},
      {{mont, 14}, {"multiply", all({0, 1, 2, 3, 4, 5, 6}), {m, m}, blinded}},
      {{mont, 16}, {"x25519", all({1, 3}), {m}, blinded}},
      {{mont, 17}, {"x25519_base", all({3}), {m}, blinded}},
      {{mont, 18}, {"ed25519_public", all({7}), {m}, blinded}},
      {{mont, 22}, {"sign", all({0, 1, 2, 3, 4, 5, 6, 7, 8}), {m, m}, blinded}},
      {{mont, 24}, {"commit", {{8, hashed}}, {m}, blinded}},  // with an exponent's length of 1
      {{mont, 25}, {"respond", {{1, hashed}, {3, hashed}, {7, m}, {8, hashed}}, {m}, blinded}},
      {{mont, 26}, {"reduce", {{0, m}, {1, twice_m}}, {m}, plainly}},
      {{mont, 27}, {"sign_scalars", all({0, 1, 3, 7, 8}), {m, m}, blinded}},
      {{hash, 6}, {"rfc6979", {{0, m}, {2, e}, {4, m}, {5, m}}, {m}, plainly}},
      {{hash, 15}, {"clear", {}, {}, none}},
      {{hash, 24}, {"sha512", {{1, m}, {2, e}, {3, p}}, {64}, plainly}},
      {{hash, 25}, {"update", {{0, 200}, {1, m}, {2, e}, {3, p}}, {200}, plainly}},
      {{hash, 26}, {"conclude", {{0, 200}, {1, m}, {2, e}, {3, p}}, {64}, plainly}},
      {{hash, 28}, {"hmac_start", {{1, m}, {2, e}, {3, p}}, {200}, plainly}},
      {{hash, 29}, {"hmac_finish", {{0, 200}, {1, m}, {2, e}, {3, p}}, {64}, plainly}},
      {{hash, 31}, {"start", {{1, m}, {2, e}, {4, 32}, {5, p}}, {200}, plainly}},
      {{on_ladder, 0}, {"ladder", all({1, 2, 3, 4, 5}), {m, m}, none}},
      {{on_ladder, long_scalar_slot},  // once that slot is written
       {"ladder", {{1, m}, {2, m}, {4, m}, {5, m}, {10, blinded_bytes}}, {m, m}, blinded}}};
}();

// ---- Terms and memories ----

struct Term {
  Text text;
  bool secret = false;
  std::set<int> runs{};  // the instructions that have computed it

  void include(const Term& part) {
    secret |= part.secret;
    runs.insert(part.runs.begin(), part.runs.end());
  }
};

Text list(const std::vector<Text>& parts) {
  Text all;
  for (const Text& part : parts) all += (all.empty() ? "" : ", ") + part;
  return all;
}

Text call(const Text& name, const std::vector<Text>& operands) {
  return name + "(" + list(operands) + ")";
}

struct Write {
  Place place;
  Term term;
};
using Memory = std::vector<Write>;  // the oldest first. What no write covers is stale

// All that is known after some instructions of one request.
struct State {
  int operation, pc = operation;
  std::map<Condition, bool> facts{{Condition::always, true}};
  std::map<int, int> longest{{m, 512}, {e, 512}, {p, 512}};
  bool has_32_bytes = false, armed = false;
  Memory work{}, record{}, result{};
  std::map<int, Memory> engines{};
  std::vector<Term> sum{}, receipt{};
  Text kind{};
  std::set<Text> spent{}, confirmed{};  // random bytes; what a check has compared

  bool knows(Condition condition, bool value = true) const {
    return facts.contains(condition) && facts.at(condition) == value;
  }
  bool creates() const { return operation >= seal && operation <= seal_derived; }

  int plain(int length) const { return length == m && has_32_bytes ? 32 : length; }
  int most_words(int length) const {
    const int bytes = is_number(length)         ? length
                      : length == twice_m       ? 2 * longest.at(m)
                      : length == blinded_bytes ? longest.at(m) * 3 / 2 + 2
                                                : longest.at(length);
    return (bytes + 3) / 4;
  }

  // The term that was written to just this place. Or else `{A, B@8}:LENGTH`, which has A, and over
  // it B from word 8 on, and zeros where a write of zeros lies below both.
  Term read(const Memory& memory, const Place& place) const {
    const int length = plain(place.length);
    std::bitset<record_words> open;
    for (int word = 0; word < most_words(length); ++word) open.set(word);
    Term whole;
    std::vector<Text> parts;
    for (size_t i = memory.size(); i-- > 0 && open.any();) {
      const auto& [written, term] = memory[i];
      const int offset = written.address - place.address, size = plain(written.length);
      const bool same = offset == 0 && size == length;
      bool shows = false;
      for (int word = std::max(offset, 0); word < std::min(offset + most_words(size), record_words);
           ++word) {
        shows |= open[word];
        if (is_number(size) || same) open.reset(word);
      }
      if (same && parts.empty()) return term;
      if (!shows) continue;
      whole.include(term);
      parts.push_back(offset == 0 || term.text == "0" ? term.text
                                                      : term.text + "@" + std::to_string(offset));
    }
    require(open.none(), "it may read a stale word");
    while (!parts.empty() && parts.back() == "0") parts.pop_back();
    std::ranges::reverse(parts);
    const Text size = is_number(length) ? std::to_string(length)
                                        : std::array{"m", "e", "p", "blinded", "2m"}.at(length - m);
    whole.text = parts.empty() ? "0" : "{" + list(parts) + "}:" + size;
    return whole;
  }
};

// ---- What a request that ends well must leave ----

const Text rsa_result = "rsa(n, in1, e, p, q, dp, dq, qinv)";

class Promise {
 public:
  explicit Promise(const State& state) : state_{state} {}

  // The one private point that a request may test for infinity.
  Text point() const {
    if (state_.creates()) return multiply(new_key(), {"in1", "in2", "in3", "in4", "in5", "in6"});
    return state_.operation == ecdh ? multiply("d", {"p", "a", "b", "n", "in1", "in2"}) : "";
  }

  void check(Outcome outcome) const {
    const int operation = state_.operation;
    require(sources.contains(operation), "there is no such operation");
    require(outcome == promised_outcome(), "it has the wrong outcome");
    require(state_.armed == (operation == blind), "it leaves the engine in the wrong mode");
    if (state_.engines.contains(on_hash)) {
      for (const Write& write : state_.engines.at(on_hash))
        require(write.term.text != "secret", "the device's secret stays in the hash engine");
    }
    if (operation == blind)
      expect(state_.engines.at(on_montgomery), {random_slot * slot_words, 64}, "random");
    if (operation == destroy) expect(state_.record, {0, 4 * record_words}, "0");
    if (state_.creates()) check_record();
    if (operation >= begin && operation <= rewind) check_stream();

    const std::vector<Text> given = results();
    for (int i = 0; std::cmp_less(i, given.size()); ++i)
      expect(state_.work, {(12 + i) * slot_words, m}, given[i]);
    for (const Term& term : state_.receipt)
      require(!term.secret || std::ranges::count(given, term.text) != 0,
              "the receipt has " + term.text);
    if ((operation == sign || operation == finish || operation == rsa) && is(Condition::checks)) {
      for (const Text& text : given)
        require(state_.confirmed.contains(text), "a result is not checked");
      require(operation == rsa || state_.confirmed.contains("record"),
              "the record is not checked last");
    }
  }

 private:
  bool is(Condition condition) const {
    require(state_.facts.contains(condition), "it has not tested a condition that matters");
    return state_.facts.at(condition);
  }
  bool on_25519() const { return is(Condition::ed25519) || is(Condition::x25519); }

  void expect(const Memory& memory, const Place& place, const Text& text) const {
    const Text found = state_.read(memory, place).text;
    require(found == text, "it leaves " + found + "\nin place of " + text);
  }

  Outcome promised_outcome() const {
    if (state_.creates()) return Outcome::sealed;
    if (state_.operation == rewind || (state_.operation == absorb && is(Condition::second_pass)))
      return Outcome::second_pass;
    return state_.operation == begin || state_.operation == absorb ? Outcome::first_pass
                                                                   : Outcome::nothing;
  }

  // p, a, b, n, and the point. A second result has a prime after the term of the first.
  Text multiply(const Text& k, const std::array<Text, 6>& curve) const {
    const auto& [prime, a, b, n, x, y] = curve;
    return is(Condition::binary) ? call("ladder", {x, y, a, b, call("stretch", {k, n})})
                                 : call("multiply", {prime, x, y, k, a, b, n});
  }

  std::vector<Text> results() const {
    const auto both = [](const Text& first) { return std::vector{first, first + "'"}; };
    const Text z = "digest(n, in1)", k = call("rfc6979", {"n", "in2", "d", z});
    switch (state_.operation) {
      case binary_multiply:
        return both("ladder(in1, in2, in4, in5, stretch(in3, in6))");
      case public_key:
        if (is(Condition::rsa)) return {"n", "{padded_e}:m"};
        return {"x", "y"};
      case sign:
        return both(is(Condition::binary)
                        ? call("sign_scalars",
                               {"n", multiply(k, {"", "a", "b", "n", "gx", "gy"}), z, "d", k})
                        : call("sign", {"p", "gx", "gy", z, "a", "b", "n", "d", k}));
      case ecdh:
        if (is(Condition::binary) || is(Condition::cofactor)) {
          const Text order = is(Condition::binary) ? "ladder(in1, in2, n, a, b)"
                                                   : "multiply(p, in1, in2, n, a, b)";
          require(state_.confirmed.contains(order), "the peer's order is not checked");
        }
        return {point()};
      case x25519:
        return {"x25519(in1, d)"};
      case rsa:
        return {rsa_result};
      case finish:
        return {commitment.name,
                "respond(conclude(nonce_state), conclude(challenge_state), d, nonce)"};
      default:
        return {};
    }
  }

  void check_stream() const {
    const auto leaves = [&](const Place& place, const Text& text) {
      expect(state_.work, place, text);
    };
    const auto challenges = [&](const Text& text) {
      leaves(challenge_state, text);
      if (is(Condition::checks)) leaves(spare_state, text);
    };
    if (state_.operation == absorb) {
      leaves(nonce_state, "update(nonce_state, in1)");
      if (!is(Condition::second_pass)) return;
      challenges("update(challenge_state, in1)");
      leaves(nonce, nonce.name);
      leaves(commitment, commitment.name);
      return;
    }
    require(!is(Condition::bad_dom), "it takes any dom");
    leaves(nonce_state, "start({in2, dom}:e, prefix)");
    if (state_.operation == begin) return;
    leaves(nonce, "conclude(nonce_state)");
    leaves(commitment, "commit(conclude(nonce_state))");
    challenges("start({in2, dom}:e, commit(conclude(nonce_state)), x)");
  }

  // SP 800-108's block: the counter, the label, a zero byte, the context, and 1,024.
  Text derived(const Text& counter) const {
    const Text curve = on_25519() ? "" : ", in1@2, in2@20, in3@38, in4@56, in5@74, in6@92";
    const Text message = "{{new_bytes, new_kind@1" + curve + "}:440, 1024@110}:444";
    return call(
        "hmac_finish",
        {call("update", {call("hmac_start", {counter, "secret"}), message, "in7", "0"}), "secret"});
  }

  Text new_key() const {
    if (state_.operation == seal) return "in7";
    const Text low = state_.operation == seal_random ? "random" : derived("1");
    const Text high = state_.operation == seal_random ? "random+" : derived("2");
    return on_25519() ? "{" + low + "}:32"
                      : "reduce(in4, {{" + low + ", " + high + "@16}:128, 0}:2m)";
  }

  void check_record() const {
    const auto holds = [&](const std::vector<Place>& places, const std::vector<Text>& texts) {
      for (size_t i = 0; i < texts.size(); ++i) expect(state_.record, places.at(i), texts[i]);
    };
    holds(record_head, {"new_bytes", "new_kind"});
    Text x;
    if (state_.operation == seal_rsa) {
      holds(rsa_record, {"new_lengths", "in1", "in2", "in3", "in4", "in5", "in6", "in7"});
      expect(state_.record, padded_e, "{in2}:64");
    } else {
      const Text key = new_key();
      if (!on_25519()) {
        x = point();
        require(state_.longest.at(m) <= 72, "the curve may be too long");
        holds(curve_record, {"in1", "in2", "in3", "in4", "in5", "in6", x, x + "'", key});
      } else {
        const bool hashed = is(Condition::ed25519);
        const Text d = hashed ? "{sha512(" + key + ")}:32" : key;
        x = call(hashed ? "ed25519_public" : "x25519_base", {d});
        require(state_.has_32_bytes, "the key may have another length");
        holds(curve_record, {"0", "0", "0", "0", "0", "0", x, "0", d});
        require(
            !hashed || !is(Condition::checks) ||
                (state_.confirmed.contains("sha512(" + key + ")") && state_.confirmed.contains(x)),
            "a new Ed25519 key is not checked");
        holds(record_25519, {x, d, hashed ? "{sha512(" + key + ")@-8}:32" : "0"});
      }
      expect(state_.record, record_sum, "sum of " + std::to_string(state_.record.size() - 1));
    }
    for (const auto& [place, term] : state_.record) {
      require(place.address >= first_private_word || place.address == record_sum.address ||
                  !term.secret || term.text == x || term.text == x + "'",
              "the record's public part has " + term.text);
    }
    if (state_.operation == seal_random)
      require(!state_.spent.contains("random") && !state_.spent.contains("random+"),
              "the key has blinded something");
  }

  const State& state_;
};

// ---- The instructions ----

class Path : public State {
 public:
  explicit Path(int number) : State{number} {
    if (operation == lock) engines[on_hash].push_back({{2 * slot_words, 32}, {"secret", true}});
    if (!sources.contains(operation)) return;
    for (int i = 0; i < 9; ++i) {
      work.push_back({{i * slot_words, sources.at(operation).at(i)},
                      {"in" + std::to_string(i), is_private_source(operation, i)}});
    }
  }

  // Adds the paths that go on from this instruction.
  void step(uint64_t word, std::vector<Path>& next) {
    const auto opcode = field::opcode.of<Opcode>(word);
    if (opcode == Opcode::move || opcode == Opcode::run) {
      opcode == Opcode::move ? move(word) : run(word);
      ++pc;
      next.push_back(std::move(*this));
      return;
    }
    const auto condition = field::condition.of<Condition>(word);
    const bool unless = field::unless.of<bool>(word);
    const int code = field::code.of(word), target = field::target.of(word);
    constexpr int fault = 12;
    for (const bool value : {false, true}) {
      if (knows(condition, !value)) continue;
      Path path = *this;
      path.learn(condition, value, opcode == Opcode::end && code == fault && !unless);
      if (value == unless) {
        ++path.pc;
      } else if (opcode == Opcode::end) {
        if (code == 0) Promise{path}.check(field::outcome.of<Outcome>(word));
        finishes |= code == 0;
        continue;
      } else if (target == pc && condition == Condition::gathering) {
        continue;
      } else {
        require(target > pc, "it may loop");
        path.pc = target;
      }
      next.push_back(std::move(path));
    }
  }

  bool finishes = false;

 private:
  // ---- Conditions ----

  void learn(Condition condition, bool value, bool is_fault_check) {
    using enum Condition;
    const auto limit = [&](int length, int bytes) {
      longest[length] = std::min(longest[length], bytes);
    };
    if (condition == differs) return value ? void() : agree(is_fault_check);
    if (condition == infinity) {
      const Term point = read(result, {0, m});
      require(!point.secret || point.text == Promise{*this}.point(), "it tests " + point.text);
      if (value) confirmed.insert(point.text);
      return;
    }
    if ((condition >= binary && condition <= Condition::x25519) || condition == Condition::rsa)
      require(kind == (State::creates() ? "new_kind" : "kind"), "the kind is not the key's");
    if (condition == gathering || (condition == entropy && !value)) return;
    if (!facts.emplace(condition, value).second) return;

    if ((value && (condition == uses || condition == shows)) || condition == Condition::rsa)
      find_record(false);
    if (value && (condition == first_pass || condition == second_pass))
      keep(nonce_state, nonce_state);
    if (value && condition == second_pass) {
      for (const Place& place : {challenge_state, nonce, commitment}) keep(place, place);
      keep(spare_state, challenge_state);
    }
    if (value) return;
    if (condition == curve_misfit || condition == not_field) limit(m, 72);
    if (condition == not_32_bytes) has_32_bytes = true;
    if (condition == rsa_misfit) {
      limit(e, 64);
      limit(p, 288);
    }
  }

  void keep(const Place& place, const Place& like) { work.push_back({place, {like.name, true}}); }

  // A number in a record counts only once its layout is known, and the request's length to be the
  // key's.
  void find_record(bool has_lengths) {
    if (operation < public_key) return;
    std::vector<Place> places = record_head;
    const auto add = [&](const std::vector<Place>& more) {
      places.insert(places.end(), more.begin(), more.end());
    };
    if (operation == rsa) {
      add(rsa_record);
    } else if (knows(Condition::rsa)) {
      add({rsa_record.at(1), padded_e});
    } else if (operation == x25519 || operation >= begin) {
      add(record_25519);
      has_32_bytes = has_length_;
    } else if (operation != public_key || knows(Condition::rsa, false)) {
      add(curve_record);
      if (has_length_) longest[m] = 72;
    }
    record = {{{0, 4 * record_words}, {"unknown", true}}};
    for (const Place& place : places) {
      if (is_number(place.length) || (place.length == m ? has_length_ : has_lengths))
        record.push_back({place, {place.name, place.address >= first_private_word}});
    }
  }

  // The sum is 0.
  void agree(bool is_fault_check) {
    const std::vector<Term> terms = std::exchange(sum, {});
    std::vector<Text> texts(terms.size());
    std::ranges::transform(terms, texts.begin(), &Term::text);
    if (list(texts) == "new_bytes, bytes") {
      has_length_ = true;
      find_record(false);
    }
    if (std::ranges::none_of(terms, &Term::secret)) return;

    require(is_fault_check, "it branches on " + list(texts));
    if (terms.size() == 1 && texts[0].starts_with("sum of ")) {
      confirmed.insert("record");
    } else if (texts == std::vector<Text>{call("power", {"n", rsa_result, "e"}), "in1"}) {
      confirmed.insert(rsa_result);
    } else {
      require(terms.size() == 2 && texts[0] == texts[1], "a check compares " + list(texts));
      if (texts[0].starts_with("sum of ")) return;  // a new record's, which this clears
      require(!terms[0].runs.empty() && terms[0].runs != terms[1].runs, "a check computes nothing");
      for (const int run : terms[0].runs)  // a new key's seed is made once
        require(creates() || !terms[1].runs.contains(run), "a check repeats only a part");
      confirmed.insert(texts[0]);
    }
  }

  // ---- Moves ----

  Term take(From from, const Place& place) {
    static const Memory constants{
        {{0, 32}, {"dom"}}, {{8, 4}, {"1"}}, {{9, 4}, {"2"}}, {{10, 4}, {"1024"}}};
    static const Memory registers{{{0, 4}, {"new_bytes"}},
                                  {{1, 4}, {"new_kind"}},
                                  {{2, 4}, {"new_lengths"}},
                                  {{3, 4}, {"handle"}}};
    switch (from) {
      case From::work:
        return read(work, place);
      case From::result:
        return read(result, place);
      case From::zero:
        return {"0"};
      case From::constant:
        return read(constants, place);
      case From::record: {
        require(knows(Condition::uses) || knows(Condition::shows) || knows(Condition::creates),
                "the record may be shut");
        Term term = read(record, place);
        if (place.address == 0 && place.length == summed_bytes)
          term.text = "sum of " + std::to_string(record.size());
        else
          confirmed.erase("record");
        return term;
      }
      case From::secret:
        require(knows(Condition::derives), "the device's secret may be shut");
        return read({{{0, 32}, {"secret", true}}}, place);
      case From::entropy:
        require(facts.erase(Condition::entropy) != 0, "the pool may be empty");
        return read({{{0, 32}, {"port", true}}}, place);
      case From::registers:
        if (place.address != 4) return read(registers, place);
        require(sum.size() == 1 && place.length == 4, "it takes a sum of several things");
        return sum.front();
    }
    throw std::runtime_error{"unknown source"};
  }

  void move(uint64_t word) {
    const int length = field::length.of(word);
    const Term term = take(field::from.of<From>(word), {field::from_address.of(word), length});
    const Place place{field::to_address.of(word), length};
    const auto write = [&](Memory& memory, int words) {
      require(place.address + most_words(plain(length)) <= words, "a write may run over");
      memory.push_back({place, term});
    };
    switch (field::to.of<To>(word)) {
      case To::work:
        return write(work, 16 * slot_words);
      case To::record:
        require(knows(Condition::creates) || operation == destroy, "the record may be sealed");
        return write(record, record_words);
      case To::montgomery:
        return write(engines[on_montgomery], 11 * slot_words);
      case To::hash:
        return write(engines[on_hash], 6 * slot_words);
      case To::ladder:
        return write(engines[on_ladder], 11 * slot_words);
      case To::sum:
        return sum.push_back(term);
      case To::receipt:
        return receipt.push_back(term);
      case To::registers:
        return place.address % 2 != 0 ? void(kind = term.text) : take_lengths(term);
    }
  }

  // The exponent's length and the primes' become those of an RSA key.
  void take_lengths(const Term& term) {
    require(term.text == "lengths" && has_length_ && engines.empty() && result.empty(),
            "the lengths are not the key's");
    for (const Write& write : work)
      require(write.place.length != e && write.place.length != p, "a length changes");
    longest[e] = 64;
    longest[p] = 288;
    find_record(true);
  }

  // ---- Requests ----

  // `random` is SHA-512 of the port's bytes and the driver's, and each + hashes it once more.
  static bool is_random(const Text& text) {
    return text.starts_with("random") && text.find_first_not_of('+', 6) == Text::npos;
  }

  void spend_random(const Memory& slots) {
    const Text text = read(slots, {random_slot * slot_words, 64}).text;
    require(is_random(text), "it blinds with " + text);
    require(spent.insert(text).second, "random bytes are used twice");
  }

  void run(uint64_t word) {
    const int engine = field::engine.of(word);
    Memory& slots = engines[engine];
    const bool long_scalar =
        engine == on_ladder && std::ranges::any_of(slots, [](const Write& write) {
          return write.place.address >= long_scalar_slot * slot_words;
        });
    const auto found =
        requests.find({engine, long_scalar ? long_scalar_slot : field::operation.of(word)});
    require(found != requests.end(), "the request is unknown");
    const Request& request = found->second;
    require(request.name == "rfc6979" || !field::by_hash.of<bool>(word),
            "the sender chooses the request");

    const int mod = engine == on_ladder ? m : plain(field::mod.of(word));
    std::map<int, int> lengths{{m, mod}, {e, field::exp.of(word)}, {p, field::prime.of(word)}};
    const auto length = [&](int stated) {
      require(mod == m || stated != blinded_bytes, "the scalar has another length");
      if (stated == twice_m && mod != m) return 2 * mod;
      return lengths.contains(stated) ? lengths.at(stated) : stated;
    };
    for (const int other : {e, p}) {  // the nonces to pass over, for one
      const bool used =
          std::ranges::any_of(request.reads, [&](auto slot) { return slot.second == other; });
      require(used || lengths.at(other) == (request.name == "commit" && other == e ? 1 : 0),
              "a length is stray");
    }

    Term term{.text = "", .runs = {pc}};
    std::vector<Text> operands;
    for (const auto& [slot, stated] : request.reads) {
      if (length(stated) == 0) continue;
      Term operand = read(slots, {slot * slot_words, length(stated)});
      if (request.name == "respond" && slot == 1) operand.runs.clear();  // it is only compared
      require(!operand.secret || request.secrets != Secrets::none ||
                  (slot == 1 && operand.text == rsa_result),
              "a plain request takes " + operand.text);
      term.include(operand);
      operands.push_back(operand.text);
    }
    term.text = call(request.name, operands);
    if (term.text == "sha512({port, in8@8}:64)") term.text = "random";
    if (request.name == "sha512" && operands.size() == 1 && is_random(operands[0]))
      term.text = operands[0] + "+";

    if (engine == on_montgomery) {
      require(request.secrets != Secrets::plainly || creates(), "a sealed key is used plainly");
      require(armed == (request.secrets == Secrets::blinded),
              "a request is not blinded as it should be");
      armed = request.name == "blind";
    }
    if (request.secrets == Secrets::blinded) spend_random(slots);
    if (request.name == "clear") slots.clear();
    result.clear();
    for (const int stated : request.results) {
      result.push_back({{static_cast<int>(result.size()) * slot_words, length(stated)}, term});
      term.text += "'";
    }
  }

  bool has_length_ = false;
};

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 2) throw std::runtime_error{"usage: vault_flows ROM"};
  // A row is `WIDTH'dADDRESS: instruction <= WIDTH'hBITS;`.
  std::vector<Text> rom;
  std::ifstream in{argv[1]};
  for (Text line; std::getline(in, line);) {
    if (line.find("'d" + std::to_string(rom.size()) + ":") != Text::npos) rom.push_back(line);
  }

  for (int operation = 0; operation < operation_count; ++operation) {
    bool finishes = false;
    for (std::vector paths{Path{operation}}; !paths.empty();) {
      Path path = std::move(paths.back());
      paths.pop_back();
      const Text& line = rom.at(path.pc);
      try {
        path.step(std::stoull(line.substr(line.find("'h") + 2), nullptr, 16), paths);
      } catch (const Violation& violation) {
        std::cout << "operation " << operation << " at " << line << '\n'
                  << violation.what() << '\n';
        return 1;
      }
      finishes |= path.finishes;
    }
    if (sources.contains(operation) && !finishes)
      throw std::runtime_error{"an operation never ends well"};
  }
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
