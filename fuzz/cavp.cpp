// libFuzzer's entry to the CAVP reader.
#include "fuzz/vectors.h"
#include "sim/vectors/cavp_reader.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  return fuzz_vector_reader(sim::vectors::parse, data, size);
}
