/* The register map of pk_accelerator. docs/accelerator.md explains it, and a test holds both to
 * the constants in rtl/top. */
#ifndef PKCORE_REGISTERS_H
#define PKCORE_REGISTERS_H

/* Byte offsets. */
#define PK_REG_ID 0x0000u
#define PK_REG_VERSION 0x0004u
#define PK_REG_CAPABILITIES 0x0008u
#define PK_REG_CONTROL 0x000cu
#define PK_REG_STATUS 0x0010u
#define PK_REG_IRQ_ENABLE 0x0014u
#define PK_REG_WRITE_ONLY 0x0018u
#define PK_REG_CYCLES 0x001cu
#define PK_REG_ENGINE_CYCLES 0x0020u
#define PK_REG_R_BITS 0x0024u
#define PK_REG_CURVE_BYTES 0x0028u
#define PK_REG_PROGRAM 0x0200u
#define PK_REG_SLOTS 0x4000u

#define PK_VALUE_ID 0x706b6372u
#define PK_VALUE_VERSION 0x00010001u

/* The lowest bit of each field. */
#define PK_CAPABILITIES_MONTGOMERY 0u
#define PK_CAPABILITIES_LADDER 1u
#define PK_CAPABILITIES_KOBLITZ 2u
#define PK_CAPABILITIES_ADDER 3u
#define PK_CAPABILITIES_FIELD 8u
#define PK_CAPABILITIES_MAX_BYTES 20u

#define PK_CONTROL_START 0u
#define PK_CONTROL_ABORT 1u
#define PK_CONTROL_ZEROIZE 2u
#define PK_CONTROL_ACKNOWLEDGE 3u

#define PK_STATUS_BUSY 0u
#define PK_STATUS_DONE 1u
#define PK_STATUS_INFINITY 2u
#define PK_STATUS_DENIED 3u
#define PK_STATUS_FRESH 4u
#define PK_STATUS_CODE 8u
#define PK_STATUS_STEP 16u

/* The fields of a step's first word, and of its second. */
#define PK_STEP_OPERATION 0u
#define PK_STEP_EXPECT 5u
#define PK_STEP_LAST 7u
#define PK_STEP_RESULT 8u
#define PK_STEP_RESULT_Y 16u
#define PK_STEP_SOURCE_8 24u
#define PK_LENGTH_MOD 0u
#define PK_LENGTH_EXP 10u
#define PK_LENGTH_PRIME 20u

#define PK_EXPECT_ZERO 1u
#define PK_EXPECT_NONZERO 2u

#define PK_OP_MONTGOMERY_PRODUCT 0u
#define PK_OP_PRODUCT 1u
#define PK_OP_SUM 2u
#define PK_OP_DIFFERENCE 3u
#define PK_OP_REDUCE 4u
#define PK_OP_POWER 5u
#define PK_OP_POWER_PUBLIC 6u
#define PK_OP_RSA_PRIVATE 7u
#define PK_OP_PRIME_MULTIPLY 8u
#define PK_OP_PRIME_DOUBLE_MULTIPLY 9u
#define PK_OP_SIGNATURE_PRODUCT 10u
#define PK_OP_BINARY_MULTIPLY 16u
#define PK_OP_KOBLITZ_DOUBLE_MULTIPLY 17u
#define PK_OP_BINARY_ADD 18u
#define PK_OP_SHIFT 24u
#define PK_OP_ERASE 25u

/* Codes 0 to 6 are the engines', as in pk_status. */
#define PK_CODE_UNEXPECTED 7u
#define PK_CODE_WRITE_ONLY 8u
#define PK_CODE_ABORTED 9u

#endif
