// The register map's generator, and the released map.
#include "ucode/accelerator/register_map.h"

#include "driver/pkcore_registers.h"
#include "tb_cpp/support/support.h"

using tb::contains;
using ucode::accelerator::RegisterMap;

TEST_CASE("a constant of the RTL becomes a definition and a row of the manual") {
  const RegisterMap map{
      {{"a.v",
        "  localparam [15:0]\r\n"
        "      REG_NEW = 16'h002c,  // read | Goes on\r\n"
        "                           // in this line\r\n"
        "      REG_SUM = REG_NEW + 4;\r\n"
        "  // Another matter. REG_OLD = 4;\r\n"
        "  localparam [4:0] OTHER = 5'd1, OP_HASH = 5'd26;  // A digest | 1: a\r\n"}}};

  CHECK(contains(map.c_header(), "*/\n#define PK_REG_NEW 0x002cu\n\n"));
  CHECK(contains(map.c_header(), "\n\n#define PK_OP_HASH 26u\n\n"));
  CHECK(map.tables()
            .at("registers")
            .ends_with("---|\n| 0x002c | `REG_NEW` | read | Goes on in this line |\n"));
  CHECK(map.tables().at("operations").ends_with("---|\n| 26 | `OP_HASH` | A digest | 1: a |\n"));
}

TEST_CASE("the register map's generator names a constant that is undocumented or in dispute") {
  const auto [first, second, message] = GENERATE(table<std::string, std::string, std::string>({
      {"", "CODE_NEW = 10;",
       "b.v: CODE_NEW needs a comment that completes the row `Value | Name | Cause`"},
      {"", "REG_NEW = 44;  // What",
       "b.v: REG_NEW needs a comment that completes the row `Offset | Name | Access | Meaning`"},
      {"PORT_HASH = 2;", "PORT_HASH = 3;", "b.v: PORT_HASH has another value elsewhere"},
      {"CAPABILITIES_HASH = 4;  // 1 | It is there", "ENGINE_HASH = 5;",
       "b.v: ENGINE_HASH has another value elsewhere"},
  }));
  CHECK_THROWS_WITH((RegisterMap{{{"a.v", first}, {"b.v", second}}}), message);
}

// The header follows the RTL, so nothing else would notice that released firmware no longer runs.
TEST_CASE("the register map keeps the numbers that were released") {
  using Numbers = std::vector<unsigned>;
  CHECK(PK_VALUE_ID == 0x706b6372);
  CHECK(PK_VALUE_VERSION >> 16 == 1);
  CHECK(Numbers{PK_REG_ID, PK_REG_VERSION, PK_REG_CAPABILITIES, PK_REG_CONTROL, PK_REG_STATUS,
                PK_REG_IRQ_ENABLE, PK_REG_WRITE_ONLY, PK_REG_CYCLES, PK_REG_ENGINE_CYCLES,
                PK_REG_R_BITS, PK_REG_PROGRAM,
                PK_REG_SLOTS} == Numbers{0x0000, 0x0004, 0x0008, 0x000c, 0x0010, 0x0014, 0x0018,
                                         0x001c, 0x0020, 0x0024, 0x0200, 0x4000});
  CHECK(Numbers{PK_CAPABILITIES_MONTGOMERY, PK_CAPABILITIES_LADDER, PK_CAPABILITIES_KOBLITZ,
                PK_CAPABILITIES_ADDER, PK_CAPABILITIES_FIELD,
                PK_CAPABILITIES_MAX_BYTES} == Numbers{0, 1, 2, 3, 8, 20});
  CHECK(Numbers{PK_CONTROL_START, PK_CONTROL_ABORT, PK_CONTROL_ZEROIZE, PK_CONTROL_ACKNOWLEDGE} ==
        Numbers{0, 1, 2, 3});
  CHECK(Numbers{PK_STATUS_BUSY, PK_STATUS_DONE, PK_STATUS_INFINITY, PK_STATUS_DENIED,
                PK_STATUS_FRESH, PK_STATUS_CODE, PK_STATUS_STEP} == Numbers{0, 1, 2, 3, 4, 8, 16});
  CHECK(Numbers{PK_STEP_OPERATION, PK_STEP_EXPECT, PK_STEP_LAST, PK_STEP_RESULT, PK_STEP_RESULT_Y,
                PK_STEP_SOURCE_8} == Numbers{0, 5, 7, 8, 16, 24});
  CHECK(Numbers{PK_LENGTH_MOD, PK_LENGTH_EXP, PK_LENGTH_PRIME} == Numbers{0, 10, 20});
  CHECK(Numbers{PK_EXPECT_ZERO, PK_EXPECT_NONZERO} == Numbers{1, 2});
  CHECK(Numbers{PK_OP_MONTGOMERY_PRODUCT, PK_OP_PRODUCT, PK_OP_SUM, PK_OP_DIFFERENCE, PK_OP_REDUCE,
                PK_OP_POWER, PK_OP_POWER_PUBLIC, PK_OP_RSA_PRIVATE, PK_OP_PRIME_MULTIPLY,
                PK_OP_PRIME_DOUBLE_MULTIPLY, PK_OP_SIGNATURE_PRODUCT, PK_OP_BINARY_MULTIPLY,
                PK_OP_KOBLITZ_DOUBLE_MULTIPLY, PK_OP_BINARY_ADD, PK_OP_SHIFT,
                PK_OP_ERASE} == Numbers{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 16, 17, 18, 24, 25});
  CHECK(Numbers{PK_CODE_UNEXPECTED, PK_CODE_WRITE_ONLY, PK_CODE_ABORTED} == Numbers{7, 8, 9});
}
