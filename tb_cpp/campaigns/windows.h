// Names each cycle of a call by what the hardware does in it. docs/campaigns.md explains the names.
#pragma once

#include <string>
#include <vector>

#include "tb_cpp/campaigns/state.h"

namespace campaign {

class Windows {
 public:
  explicit Windows(const State& state);

  // After each clock edge.
  void sample();
  const std::vector<std::string>& names() const { return names_; }

 private:
  const Storage &hashes_, &computes_, &fetches_, &position_, &source_, &loads_, &stores_,
      &operation_;
  const Storage *ladder_ready_, *ladder_bits_;  // null without one
  bool in_loop_ = false, looped_ = false;
  std::vector<std::string> names_;
};

}  // namespace campaign
