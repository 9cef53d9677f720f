// libFuzzer's entry to the ACVP reader.
#include "fuzz/vectors.h"
#include "sim/vectors/acvp_reader.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  return fuzz_vector_reader(sim::vectors::parse_acvp, data, size);
}
