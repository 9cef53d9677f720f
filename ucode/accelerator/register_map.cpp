#include "ucode/accelerator/register_map.h"

#include <fmt/format.h>

#include <algorithm>

namespace ucode::accelerator {

namespace {

struct Group {
  std::string prefix;
  int hex_digits;       // 0 for decimal
  std::string remark;   // in the header, if any
  std::string block;    // of the manual. Groups may share one
  std::string heading;  // of its table: the value, the name, and then the comment's columns
};

const std::string field_heading = "Lowest bit | Name | Bits | Meaning";
const std::string step_heading = "Lowest bit | Name | Word | Bits | Meaning";

const std::vector<Group> groups{
    {"REG_", 4, "Byte offsets.", "registers", "Offset | Name | Access | Meaning"},
    {"VALUE_", 8, "", "values", "Value | Name | Meaning"},
    {"CAPABILITIES_", 0, "The lowest bit of each field.", "fields", field_heading},
    {"CONTROL_", 0, "", "fields", field_heading},
    {"STATUS_", 0, "", "fields", field_heading},
    {"VAULT_", 0, "", "fields", field_heading},
    {"STEP_", 0, "The fields of a step's first word, and of its second.", "steps", step_heading},
    {"LENGTH_", 0, "", "steps", step_heading},
    {"EXPECT_", 0, "", "expectations", "Value | Name | The step fails unless its result is"},
    {"OP_", 0, "", "operations", "Value | Name | Result | Sources"},
    {"HANDLE_", 0, "The fields of a sealed key's handle, and its uses.", "handle", field_heading},
    {"USE_", 0, "", "uses", "Value | Name | Its operations"},
    {"CODE_", 0, "Codes 0 to 6 are the engines', as in pk_status.", "codes",
     "Value | Name | Cause"},
};

std::string spell(const Group& group, uint32_t value) {
  return group.hex_digits == 0 ? std::to_string(value)
                               : fmt::format("0x{:0{}x}", value, group.hex_digits);
}

auto columns(const std::string& row) { return std::count(row.begin(), row.end(), '|') + 1; }

// Verilog-2005 has no packages, so each module that needs a lane's number repeats it. An engine
// that the capabilities name alike has its lane as its bit there.
std::string shared_name(const std::string& name) {
  const std::string engine = "ENGINE_";
  return name.starts_with(engine) ? "CAPABILITIES_" + name.substr(engine.size()) : name;
}

bool is_lane(const std::string& name) {
  return name.starts_with("ENGINE_") || name.starts_with("PORT_");
}

}  // namespace

RegisterMap::RegisterMap(const std::vector<SourceFile>& files) {
  std::map<std::string, uint32_t> seen;
  for (const SourceFile& file : files) {
    for (const Constant& constant : verilog_constants(file)) {
      const auto fault = [&](const std::string& what) {
        return std::runtime_error{file.name + ": " + constant.name + " " + what};
      };
      const auto group = std::find_if(groups.begin(), groups.end(), [&](const Group& candidate) {
        return constant.name.starts_with(candidate.prefix);
      });
      if (group == groups.end() && !is_lane(constant.name)) continue;
      if (seen.emplace(shared_name(constant.name), constant.value).first->second !=
          constant.value) {
        throw fault("has another value elsewhere");
      }
      if (group == groups.end()) continue;
      if (constant.comment.empty() || 2 + columns(constant.comment) != columns(group->heading)) {
        throw fault("needs a comment that completes the row `" + group->heading + "`");
      }
      constants_.push_back(constant);
    }
  }
}

std::string RegisterMap::c_header() const {
  std::string text =
      "/* The register map of pk_accelerator, from the constants in rtl/. docs/accelerator.md\n"
      " * explains it. */\n"
      "#ifndef PKCORE_REGISTERS_H\n"
      "#define PKCORE_REGISTERS_H\n";
  for (const Group& group : groups) {
    text += group.remark.empty() ? "\n" : "\n/* " + group.remark + " */\n";
    for (const Constant& constant : constants_) {
      if (!constant.name.starts_with(group.prefix)) continue;
      text += fmt::format("#define PK_{} {}u\n", constant.name, spell(group, constant.value));
    }
  }
  return text + "\n#endif\n";
}

std::map<std::string, std::string> RegisterMap::tables() const {
  std::map<std::string, std::string> tables;
  for (const Group& group : groups) {
    std::string& table = tables[group.block];
    if (table.empty()) {
      table = "| " + group.heading + " |\n|";
      for (int column = 0; column < columns(group.heading); ++column) table += "---|";
      table += "\n";
    }
    for (const Constant& constant : constants_) {
      if (!constant.name.starts_with(group.prefix)) continue;
      table += fmt::format("| {} | `{}` | {} |\n", spell(group, constant.value), constant.name,
                           constant.comment);
    }
  }
  return tables;
}

}  // namespace ucode::accelerator
