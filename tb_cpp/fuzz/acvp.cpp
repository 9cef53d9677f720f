// libFuzzer's entry to the ACVP reader.
#include "sim/vectors/acvp_reader.h"
#include "tb_cpp/fuzz/vectors.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  return fuzz_vector_reader(sim::vectors::parse_acvp, data, size);
}
