// libFuzzer's entry to the CAVP reader.
#include "sim/vectors/cavp_reader.h"
#include "tb_cpp/fuzz/vectors.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  return fuzz_vector_reader(sim::vectors::parse, data, size);
}
