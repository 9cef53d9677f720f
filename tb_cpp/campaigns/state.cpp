#include "tb_cpp/campaigns/state.h"

#include <fmt/format.h>
#include <verilated.h>
#include <verilated_syms.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <stdexcept>

namespace campaign {

namespace {

// A longer memory without a RAM's addresses is a ROM.
constexpr size_t small_memory = 64;

Storage storage_of(const std::string& name, const VerilatedVar& variable) {
  return {name, static_cast<uint8_t*>(variable.datap()), variable.elements(0), variable.entSize(),
          variable.totalSize() / variable.entSize()};
}

}  // namespace

uint32_t Storage::value() const { return word_bytes == 1 ? data[0] : data[0] | data[1] << 8; }

std::string Bit::name() const {
  return fmt::format("bit {} of word {} of {}", bit, word, storage->name);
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
        if (std::string_view{name}.starts_with("meter_") ||
            (is_ram && storage.name.ends_with("_address")))
          continue;
        registers_.push_back(storage);
        flip_flops_ += storage.bits;
        watch(storage);
      } else if (is_ram && scope->varFind("write_address") != nullptr) {
        rams_.push_back({memories_.size(),
                         storage_of("", *scope->varFind("read_address")),
                         storage_of("", *scope->varFind("write_address")),
                         {storage.data, storage.data + storage.words * storage.word_bytes}});
        memories_.push_back(storage);
      } else if (storage.words <= small_memory) {
        for (size_t word = 0; word < storage.words; ++word)
          last_reads_[{memories_.size(), word}] = UINT64_MAX;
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
  if (std::ranges::count_if(registers_, ends_so) > 1)
    throw std::logic_error{ending + " is ambiguous"};
  const auto found = std::ranges::find_if(registers_, ends_so);
  return found == registers_.end() ? nullptr : &*found;
}

uint32_t State::toggles() {
  uint32_t count = 0;
  for (Watched& word : watched_) {
    uint64_t now = 0;
    std::memcpy(&now, word.data, sizeof now);
    now &= word.mask;
    count += std::popcount(now ^ word.last);
    word.last = now;
  }
  for (Ram& ram : rams_) {
    const Storage& memory = memories_[ram.memory];
    const size_t first = ram.written * memory.word_bytes;
    for (size_t at = first; at < first + memory.word_bytes; ++at) {
      count += std::popcount<uint8_t>(ram.last[at] ^ memory.data[at]);
      ram.last[at] = memory.data[at];
    }
    ram.written = std::min<size_t>(ram.write_address.value(), memory.words - 1);
  }
  return count;
}

void State::note_reads(uint64_t cycle) {
  for (const Ram& ram : rams_) {
    const size_t word = ram.read_address.value();
    if (word < memories_[ram.memory].words) last_reads_[{ram.memory, word}] = cycle;
  }
}

Bit State::random_flip_flop(std::mt19937_64& generator) const {
  auto bit = static_cast<int>(generator() % flip_flops_);
  auto storage = registers_.begin();
  for (; bit >= storage->bits; ++storage) bit -= storage->bits;
  return {&*storage, 0, bit};
}

Bit State::random_bit_in_use(uint64_t cycle, std::mt19937_64& generator) const {
  std::vector<int> bits;
  bits.reserve(last_reads_.size());
  for (const auto& [place, last] : last_reads_)
    bits.push_back(last >= cycle ? memories_[place.first].bits : 0);
  const int chosen = std::discrete_distribution{bits.begin(), bits.end()}(generator);
  const auto [memory, word] = std::next(last_reads_.begin(), chosen)->first;
  return {&memories_[memory], word, static_cast<int>(generator() % memories_[memory].bits)};
}

}  // namespace campaign
