#include "tb_cpp/campaigns/state.h"

#include <verilated.h>
#include <verilated_syms.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <map>
#include <stdexcept>

namespace campaign {

namespace {

// A longer memory without a RAM's addresses is a ROM.
constexpr size_t small_memory = 64;

Storage storage_of(const std::string& name, const VerilatedVar& variable) {
  return {name, static_cast<uint8_t*>(variable.datap()), variable.elements(0), variable.entSize(),
          variable.totalSize() / variable.entSize()};
}

template <class Range>
auto random_index(const Range& range, std::mt19937_64& generator) {
  return static_cast<long>(generator() % range.size());
}

}  // namespace

uint32_t Storage::value() const {
  uint32_t low = 0;
  std::memcpy(&low, data, std::min(word_bytes, sizeof low));
  return low;
}

std::string Bit::name() const {
  return storage->name + (storage->words > 1 ? "[" + std::to_string(word) + "]" : "") + "[" +
         std::to_string(bit) + "]";
}

State::State(sim::Model& model) {
  std::map<const uint8_t*, uint64_t> masks;
  const auto watch = [&](const Storage& storage) {
    for (size_t word = 0; word < storage.words; ++word) {
      for (int bit = 0; bit < storage.bits; ++bit) {
        const uint8_t* byte = storage.data + word * storage.word_bytes + bit / 8;
        const auto offset = reinterpret_cast<uintptr_t>(byte) % 8;
        masks[byte - offset] |= uint64_t{1} << (8 * offset + bit % 8);
      }
    }
  };

  for (const auto& [scope_name, scope] : *model.context().scopeNameMap()) {
    if (scope->varsp() == nullptr) continue;
    const bool is_ram = scope->varFind("words") != nullptr && scope->varFind("words")->udims() > 0;
    for (const auto& [name, variable] : *scope->varsp()) {
      const Storage storage = storage_of(std::string{scope_name} + "." + name, variable);
      if (variable.udims() == 0) {
        if (std::string_view{name}.starts_with("meter_") || (is_ram && storage.name.ends_with("_address"))) continue;
        registers_.push_back(storage);
        flip_flops_ += storage.bits;
        watch(storage);
      } else if (is_ram && scope->varFind("write_address") != nullptr) {
        rams_.push_back({memories_.size(), storage_of("", *scope->varFind("read_address")),
                         storage_of("", *scope->varFind("write_address")),
                         {storage.data, storage.data + storage.words * storage.word_bytes}});
        memories_.push_back(storage);
      } else if (storage.words <= small_memory) {
        for (size_t word = 0; word < storage.words; ++word) in_use_.emplace(memories_.size(), word);
        memories_.push_back(storage);
        watch(storage);
      }
    }
  }
  if (rams_.empty()) throw std::logic_error{"the model's state is not readable"};
  for (const auto& [data, mask] : masks) watched_.push_back({data, mask, 0});
}

const Storage* State::find(const std::string& ending) const {
  const auto ends_so = [&](const Storage& storage) { return storage.name.ends_with("." + ending); };
  if (std::ranges::count_if(registers_, ends_so) > 1) throw std::logic_error{ending + " is ambiguous"};
  const auto found = std::ranges::find_if(registers_, ends_so);
  return found == registers_.end() ? nullptr : &*found;
}

uint32_t State::toggles() {
  uint32_t count = 0;
  for (Watched& word : watched_) {
    uint64_t now = 0;
    std::memcpy(&now, word.data, sizeof now);
    now &= word.mask;
    if (now != word.last) count += std::popcount(now ^ word.last);
    word.last = now;
  }
  for (Ram& ram : rams_) {
    const Storage& memory = memories_[ram.memory];
    const size_t first = ram.written * memory.word_bytes;
    for (size_t at = first; at < first + memory.word_bytes; ++at) {
      if (ram.last[at] == memory.data[at]) continue;
      count += std::popcount<uint8_t>(ram.last[at] ^ memory.data[at]);
      ram.last[at] = memory.data[at];
    }
    ram.written = ram.write_address.value() % memory.words;
  }
  return count;
}

void State::note_words_in_use() {
  for (const Ram& ram : rams_) {
    for (const Storage* address : {&ram.read_address, &ram.write_address}) {
      if (address->value() < memories_[ram.memory].words) in_use_.emplace(ram.memory, address->value());
    }
  }
}

Bit State::random_flip_flop(std::mt19937_64& generator) const {
  auto bit = static_cast<int>(generator() % flip_flops_);
  auto storage = registers_.begin();
  for (; bit >= storage->bits; ++storage) bit -= storage->bits;
  return {&*storage, 0, bit};
}

Bit State::random_bit_in_use(std::mt19937_64& generator) const {
  const auto [memory, word] = *std::next(in_use_.begin(), random_index(in_use_, generator));
  return {&memories_[memory], word, static_cast<int>(generator() % memories_[memory].bits)};
}

}  // namespace campaign
