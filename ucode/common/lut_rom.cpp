#include "ucode/common/lut_rom.h"

#include <fmt/format.h>

namespace ucode {

std::string lut_rom(const std::string& address, const std::string& word, int width,
                    const std::vector<RomRow>& rows) {
  constexpr int rows_per_line = 4;
  std::string contents;
  int room = 0;  // on the line
  for (const RomRow& row : rows) {
    if (!row.heading.empty()) contents += "\n          // " + row.heading;
    if (room == 0 || !row.heading.empty()) {
      contents += "\n         ";
      room = rows_per_line;
    }
    contents += " " + row.literal + (&row == &rows.back() ? "" : ",");
    if (!row.note.empty()) contents += "  // " + row.note;
    room = row.note.empty() ? room - 1 : 0;
  }
  return fmt::format(
      "      pk_rom #(.WIDTH({}), .WORDS({}), .CONTENTS({{{}\n"
      "      }})) rom (.address({}), .word({}));\n",
      width, rows.size(), contents, address, word);
}

}  // namespace ucode
