// Every register and memory of a model that mk/scripts/registers.sh has opened.
#pragma once

#include <cstdint>
#include <map>
#include <random>
#include <string>
#include <vector>

#include "sim/model/model.h"

namespace campaign {

// A register, which has one word, or a memory.
struct Storage {
  std::string name;
  uint8_t* data;
  int bits;
  size_t word_bytes, words;

  // The low 16 bits of a register.
  uint32_t value() const;
};

struct Bit {
  const Storage* storage;
  size_t word;
  int bit;

  std::string name() const;
  void flip() const { storage->data[word * storage->word_bytes + bit / 8] ^= 1U << bit % 8; }
};

class State {
 public:
  explicit State(sim::Model& model);

  // The one register whose name ends so, or null.
  const Storage* find(const std::string& ending) const;
  int flip_flops() const { return flip_flops_; }

  // After each clock edge: how many bits of the registers and memories it has changed.
  uint32_t toggles();

  // After each clock edge of a call: notes the words that are read. A word is in use until its last
  // read, and all of a small memory always is.
  void note_reads(uint64_t cycle);

  Bit random_flip_flop(std::mt19937_64& generator) const;
  Bit random_bit_in_use(uint64_t cycle, std::mt19937_64& generator) const;

 private:
  // Eight aligned bytes, of which the mask has the registers' bits.
  struct Watched {
    const uint8_t* data;
    uint64_t mask, last;
  };
  struct Ram {
    size_t memory;
    Storage read_address, write_address;
    std::vector<uint8_t> last{};
    size_t written = 0;  // the word that the coming edge may write
  };

  std::vector<Storage> registers_, memories_;
  std::vector<Watched> watched_;
  std::vector<Ram> rams_;
  std::map<std::pair<size_t, size_t>, uint64_t> last_reads_;  // by memory and word
  int flip_flops_ = 0;
};

}  // namespace campaign
