// What the search of the vault's ROM takes as given: the sources, the records, and the engines.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "ucode/vault/instruction.h"

namespace formal::vault {

using namespace ucode::vault;
using Text = std::string;

// A length is a number of bytes, or stands for one of the request's.
constexpr int m = mod_bytes, e = exp_bytes, p = prime_bytes, twice_m = blinded_bytes + 1;
inline bool is_number(int length) { return length < m || length > twice_m; }

struct Place {
  int address, length;
  Text name{};
};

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
inline const std::map<int, std::array<int, 9>> sources{
    {blind, {0, 0, 0, 0, 0, 0, 0, 0, 32}},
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

inline bool is_private_source(int operation, int source) {
  return source == 8 || (operation == binary_multiply && source == 3) ||
         (operation == seal && source == 7) || (operation == seal_rsa && source >= 3);
}

// A record, by its key's use. Creation must leave these, and a use finds nothing else.
constexpr int first_private_word = 148, record_words = 512, summed_bytes = 664;
inline const Place record_sum{0, 4, "sum"}, padded_e{132, 64, "padded_e"};
inline const std::vector<Place> record_head{{1, 4, "bytes"}, {2, 4, "kind"}},
    curve_record{{3, m, "p"},   {21, m, "a"},  {39, m, "b"},  {57, m, "n"}, {75, m, "gx"},
                 {93, m, "gy"}, {111, m, "x"}, {129, m, "y"}, {148, m, "d"}},
    record_25519{{111, 32, "x"}, {148, 32, "d"}, {156, 32, "prefix"}},
    rsa_record{{3, 4, "lengths"}, {4, m, "n"},    {132, e, "e"},  {148, p, "p"},
               {220, p, "q"},     {292, p, "dp"}, {364, p, "dq"}, {436, p, "qinv"}};

// What an Ed25519 signature keeps in the work memory from one request to the next.
inline const Place nonce_state{1280, 200, "nonce_state"},
    challenge_state{1330, 200, "challenge_state"}, spare_state{1380, 200, "spare_state"},
    nonce{1430, 64, "nonce"}, commitment{1446, 32, "commit(nonce)"};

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
inline const std::map<std::pair<int, int>, Request> requests = [] {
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

}  // namespace formal::vault
