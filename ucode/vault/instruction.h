// The vault's instructions, for its assembler and for formal/vault/. Each enumeration has the
// numbers of rtl/vault/.
#pragma once

#include <cstdint>

namespace ucode::vault {

constexpr int operation_count = 32;  // the ROM starts with a jump for each
constexpr int address_bits = 10, instruction_bits = 45;
constexpr int slot_words = 128;

enum class Opcode {
  move,  // the words that hold a length, from one place to another
  run,   // a request to an engine. Its refusal ends the vault's request, with the same code
  jump,
  end,
};

// What a move reads.
enum class From {
  work,    // sixteen slots: the sources in 0 to 8, and the results in 12 and 13
  record,  // of the request's key
  zero,
  result,  // of the last `run`; the second from word 128 on
  secret,
  entropy,
  constant,  // see rtl/vault/pk_vault_mover.v
  registers  // the modulus's length, the handle's kind of key, all lengths, the handle, the sum
};

// What it writes. The sum and the receipt are 0 at first, and take each word by exclusive or.
enum class To {
  work,
  record,
  montgomery,
  hash,
  ladder,
  sum,
  receipt,
  registers  // all lengths, the kind of key
};

// A length is a number of bytes, or one of these.
enum Length { mod_bytes = 1020, exp_bytes, prime_bytes, blinded_bytes };

enum class Condition {
  always,
  // See rtl/vault/pk_vault_keys.v.
  uses,
  shows,
  creates,
  derives,
  bad_use,
  first_pass,
  second_pass,
  gathering,  // the entropy is not there, and it is too soon to give up
  entropy,
  differs,   // the sum is not 0
  infinity,  // of the last `run`
  // Of the kind of key.
  binary,
  cofactor,
  ed25519,
  x25519,
  bad_dom,  // source 2 is neither empty nor has the flag and the length of RFC 8032's dom2
  // Of the lengths.
  not_field,
  not_32_bytes,
  curve_misfit,
  rsa_misfit,
  checks,
  rsa,  // the kind of key
};

// What a request leaves if it ends well.
enum class Outcome { nothing, first_pass, second_pass, sealed };

// Which cycles an instruction's count as.
enum class Phase { operation, nonce, checks };

struct Field {
  int low, width;

  template <class Value>
  constexpr uint64_t operator()(Value value) const {
    return static_cast<uint64_t>(value) << low;
  }
  template <class Value = int>
  constexpr Value of(uint64_t word) const {
    return static_cast<Value>(word >> low & ((uint64_t{1} << width) - 1));
  }
};

namespace field {

constexpr Field opcode{40, 2}, phase{42, 2}, parity{44, 1};
// Of a move.
constexpr Field length{0, 10}, from{10, 3}, from_address{13, 11}, to{24, 3}, to_address{27, 11};
// Of a run. `engine` has a bit each for the Montgomery engine, the hash engine and the ladder. With
// `trusted`, a refusal other than out_of_range and rejected is a fault. `by_hash` adds the handle's
// hash to the operation.
constexpr Field mod{0, 10}, exp{10, 10}, prime{20, 10}, operation{30, 5}, engine{35, 3},
    trusted{38, 1}, by_hash{39, 1};
// Of a jump, and of an end.
constexpr Field target{0, 10}, code{0, 4}, outcome{4, 2}, condition{10, 5}, unless{15, 1};

}  // namespace field

}  // namespace ucode::vault
