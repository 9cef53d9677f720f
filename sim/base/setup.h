// Which implementation of an engine to run, and how.
#pragma once

#include <string>

namespace sim {

enum class Profile { paper, fast, lean, golden };

std::string name(Profile profile);
// In either case. Throws Error (bad_input) for any other word.
Profile parse_profile(const std::string& text);

// What guards a private key. Either needs the accelerator's vault, and a sealed key is blinded too.
enum class Protection { none, blinded, sealed };

struct Setup {
  // Not explicit: a profile alone is the usual set-up.
  Setup(Profile profile = Profile::fast, int seed = 1) : profile{profile}, seed{seed} {}

  Profile profile;
  int seed;          // of the registers' and memories' contents at power-up; above 0
  std::string wave;  // the VCD file to write, if any
  bool bus = false;  // through the C driver and the accelerator's registers
  std::string port;  // with `bus`: a board's serial device, in place of the simulation
  bool prepared =
      false;  // the one-time work for a curve or a key comes first, and is counted apart
  Protection protection = Protection::none;
};

}  // namespace sim
