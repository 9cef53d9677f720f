// pk_accelerator, put together at run time from the Verilated models of its parts.
//
// A model of the whole for each field and profile would compile every engine again, and evaluate
// the idle ones in every cycle. Here pk_accelerator_shell, the binary port and the engines' own
// models are wired pin to pin as in pk_accelerator_vault_plain.v, and an idle part gets no clock
// edge. A test checks that this agrees, cycle for cycle, with a model of the whole. A waveform
// shows the shell.
#pragma once

#include <string>

#include "sim/base/setup.h"
#include "sim/model/rtl.h"

namespace sim {

// The name, for sim::Model, of the accelerator with the field GF(2^field), or for 0 with none.
// An engine whose model this program lacks is left out. Throws Error (unsupported) for a profile
// other than `fast` and `lean`, and if the shell's or the port's model is missing.
std::string joined_accelerator(Profile profile, int field);
// The same for pk_accelerator_vault.
std::string joined_vault(Profile profile, int field);

// A model like pk_accelerator_shell's, and how the names of its bus's pins begin.
struct Shell {
  std::string model, bus_prefix;
};

// The same around another shell, for an RtlMaker. This program must have the shell's model.
std::unique_ptr<Rtl> join(VerilatedContext& context, const Shell& shell, Profile profile,
                          int field);

}  // namespace sim
