// The hash engine's benchmarks. Its cycles are the same for all bytes.
#include "sim/engines/sha2.h"

#include "golden/prime_curve.h"
#include "synth/bench/benchmark.h"

namespace {

using sim::Sha2;

constexpr const char* config = "sha2-fast-512";

bench::Benchmark digest(int bits, size_t bytes, const std::string& length) {
  return {config, "SHA-" + std::to_string(bits) + ", " + length,
          [=] { return Sha2{}.digest(bits, std::string(bytes, 'a')).cycles; }};
}

bench::Benchmark hmac(int bits) {
  return {config, "HMAC-SHA-" + std::to_string(bits) + ", 32 bytes",
          [=] { return Sha2{}.hmac(bits, std::string(32, 'k'), std::string(32, 'a')).cycles; }};
}

bench::Benchmark nonce(const std::string& curve, int bits) {
  return {config, curve + " nonce, SHA-" + std::to_string(bits),
          [=] { return Sha2{}.nonce(bits, golden::prime_curve(curve).order, 2, 3).cycles; }};
}

const sim::Register<bench::Suite> rows{{digest(256, 32, "32 bytes"), digest(256, 65536, "64 KiB"),
                                        digest(512, 32, "32 bytes"), digest(512, 65536, "64 KiB"),
                                        hmac(256), hmac(512), nonce("P-256", 256),
                                        nonce("P-384", 384), nonce("P-521", 512)}};

}  // namespace
