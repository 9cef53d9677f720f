// What a request to the vault that ends well must leave.
#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <utility>
#include <vector>

#include "formal/vault/state.h"

namespace formal::vault {

inline const Text rsa_result = "rsa(n, in1, e, p, q, dp, dq, qinv)";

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

}  // namespace formal::vault
