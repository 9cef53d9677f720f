// Writes scheduled programs as Verilog, and as tables for people.
#pragma once

#include <string>
#include <vector>

#include "ucode/gf2m/schedule.h"

namespace ucode::gf2m {

// The module `name`: a ROM for each field, around pk_sequencer and pk_gf2m_datapath. Its parameter
// M picks the build, and its ports are named after the program's routines and flags.
std::string processor_verilog(const std::string& name, const std::string& source_file,
                              const Program& program, const std::vector<Microcode>& builds);

// What each unit begins in each cycle, and how often it is idle.
std::string listing(const std::string& title, const Microcode& microcode);

}  // namespace ucode::gf2m
