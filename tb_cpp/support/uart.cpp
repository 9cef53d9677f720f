#include "tb_cpp/support/uart.h"

#include <utility>

#include "sim/accelerator/serial/frame.h"

namespace tb {

Uart::Uart(sim::Model& model, double bit_ticks)
    : model_{model}, rx_{model["uart_rx"]}, tx_{model["uart_tx"]}, bit_ticks_{bit_ticks} {
  rx_.set(1);
}

void Uart::send(const std::string& bytes) {
  for (const char byte : bytes) {
    hold(false, 1);
    for (int i = 0; i < 8; ++i) hold((byte >> i & 1) != 0, 1);
    hold(true, 1);
  }
}

void Uart::hold(bool level, double bits) {
  rx_.set(level ? 1 : 0);
  for (owed_ticks_ += bits * bit_ticks_; owed_ticks_ >= 1; --owed_ticks_) tick();
}

std::string Uart::listen(int silent_bits) {
  for (silent_ticks_ = 0; silent_ticks_ < silent_bits * bit_ticks_;) tick();
  return std::exchange(heard_, {});
}

std::string Uart::listen_for_frame(int silent_bits) {
  const auto closed = [&] { return heard_.size() > 1 && heard_.back() == sim::serial::flag; };
  for (silent_ticks_ = 0; silent_ticks_ < silent_bits * bit_ticks_ && !closed();) tick();
  return std::exchange(heard_, {});
}

// Each bit is sampled in its middle, and a byte without its stop bit is dropped.
void Uart::tick() {
  model_.tick();
  const bool level = tx_.high();
  silent_ticks_ = level ? silent_ticks_ + 1 : 0;
  if (ticks_in_byte_ == 0 && level) return;
  if (++ticks_in_byte_ < (bits_in_byte_ + 0.5) * bit_ticks_) return;

  shifter_ = shifter_ >> 1 | (level ? 1U << 9 : 0);
  if (++bits_in_byte_ < 10) return;
  if (level) heard_ += static_cast<char>(shifter_ >> 1);
  ticks_in_byte_ = bits_in_byte_ = 0;
}

}  // namespace tb
