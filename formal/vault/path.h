// One path through the vault's ROM, and the rules for each instruction on it.
#pragma once

#include <algorithm>
#include <map>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "formal/vault/promise.h"

namespace formal::vault {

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

}  // namespace formal::vault
