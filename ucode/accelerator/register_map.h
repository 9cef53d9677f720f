// The accelerator's register map, from its source: the constants in rtl/top.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "ucode/common/constants.h"

namespace ucode::accelerator {

class RegisterMap {
 public:
  // Throws std::runtime_error if an entry has no comment with the manual's columns, or if the files
  // disagree on an entry or on a lane.
  explicit RegisterMap(const std::vector<SourceFile>& files);

  // driver/pkcore_registers.h
  std::string c_header() const;
  // Markdown, by the name of the manual's block.
  std::map<std::string, std::string> tables() const;

 private:
  std::vector<Constant> constants_;
};

}  // namespace ucode::accelerator
