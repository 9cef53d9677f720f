// The far end of a model's `uart_rx` and `uart_tx` pins.
#pragma once

#include <string>

#include "sim/model/model.h"

namespace tb {

class Uart {
 public:
  // A bit lasts `bit_ticks` cycles of the model's `clk`, which need not be a whole number.
  Uart(sim::Model& model, double bit_ticks);

  // Sends the bytes back to back.
  void send(const std::string& bytes);
  // Holds the line at a level.
  void hold(bool level, double bits);
  // Runs the model until it has been silent for so many bits, and returns all that it has sent.
  std::string listen(int silent_bits);
  // The same, but no further than the flag that closes a frame.
  std::string listen_for_frame(int silent_bits);

 private:
  void tick();

  sim::Model& model_;
  sim::Pin rx_, tx_;
  double bit_ticks_;
  double owed_ticks_ = 0;

  std::string heard_;
  int ticks_in_byte_ = 0;  // 0 between bytes
  int bits_in_byte_ = 0;
  unsigned shifter_ = 0;
  long silent_ticks_ = 0;
};

}  // namespace tb
