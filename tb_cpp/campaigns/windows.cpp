#include "tb_cpp/campaigns/windows.h"

#include <stdexcept>

#include "driver/pkcore_registers.h"

namespace campaign {

namespace {

// Of the public digits: RSA's e, and the constant of the Edwards comb's first round.
constexpr uint32_t exponent_slot = 3, scratch_slot = 14;

const Storage& need(const State& state, const char* ending) {
  if (const Storage* found = state.find(ending)) return *found;
  throw std::logic_error{std::string{"the model has no register "} + ending};
}

}  // namespace

Windows::Windows(const State& state)
    : hashes_{need(state, "sha2.sequencer.busy")},
      computes_{need(state, "montgomery.sequencer.busy")},
      fetches_{need(state, "montgomery.sequencer.fetch_q")},
      position_{need(state, "digits.position_q")},
      source_{need(state, "digits.first_slot_q")},
      loads_{need(state, "montgomery.sequencer.load")},
      stores_{need(state, "montgomery.sequencer.store")},
      operation_{need(state, "core.sequencer.operation_q")},
      ladder_ready_{state.find("ladder.ready_q")},
      ladder_bits_{state.find("ladder.more_bits_q")} {}

// The Montgomery engine's loop lasts from a secret's first digit until a number is next moved, so
// it takes in the sum of the buckets. The ladder's lasts while it has bits.
void Windows::sample() {
  const bool public_digit =
      (operation_.value() == PK_OP_RSA_PRIVATE && source_.value() == exponent_slot) ||
      (operation_.value() == PK_OP_ED25519_COMMIT && source_.value() == scratch_slot);
  const bool on_ladder = ladder_ready_ != nullptr && ladder_ready_->value() == 0;
  if (fetches_.value() != 0 && position_.value() != 0 && !public_digit) in_loop_ = true;
  if (loads_.value() != 0 || stores_.value() != 0 || computes_.value() == 0) in_loop_ = false;
  const bool loops = in_loop_ || (on_ladder && ladder_bits_->value() != 0);
  looped_ |= loops;

  if (loops) {
    names_.emplace_back("loop");
  } else if (hashes_.value() != 0) {
    names_.emplace_back("hash");
  } else if (computes_.value() != 0 || on_ladder) {
    names_.emplace_back(looped_ ? "finish" : "set-up");
  } else {
    names_.emplace_back("move");
  }
}

}  // namespace campaign
