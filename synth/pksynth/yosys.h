// The Yosys scripts of the flow.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "synth/pksynth/netlist.h"

namespace synth {

class Yosys {
 public:
  // Scripts, logs and netlists go to `folder`.
  Yosys(std::string program, std::filesystem::path folder);

  // For instance "Yosys 0.23".
  std::string version() const;

  // Runs `script` as STEP.ys, with its log in STEP.log. Throws with Yosys's own message.
  void run(const std::string& step, const std::string& script) const;

  // The 7-series cells, with their specify blocks.
  Design cell_library() const;

  // `top`, and the ports and source file of each module below it.
  Design elaborate(const std::vector<std::string>& files, const std::string& top) const;

  struct Mapped {
    Module netlist;
    bool abc9 = true;  // false where Yosys fails with it
  };

  // Maps `top` to 7-series cells, and leaves the flat result in netlist.json.
  Mapped map(const std::vector<std::string>& files, const std::string& top,
             bool flatten_first) const;

 private:
  std::string program_;
  std::filesystem::path folder_;
};

// The command that maps every design.
std::string synth_command(bool flatten_first, bool abc9 = true);

}  // namespace synth
