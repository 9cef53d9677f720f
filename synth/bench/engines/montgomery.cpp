// The Montgomery engine's benchmarks. The curve or the key is prepared first. The cycles are then
// the same for every key of a length, and for every scalar and point.
#include "sim/engines/montgomery.h"

#include "golden/modular.h"
#include "sim/backend.h"
#include "sim/model/meter.h"
#include "synth/bench/benchmark.h"
#include "synth/bench/calls.h"

namespace {

using golden::Int;
using sim::Profile;

const Int public_exponent = 65537;

std::string config(Profile profile, int bits = 2048) {
  return "montgomery-" + name(profile) + "-" + std::to_string(bits);
}

uint64_t cycles_if(bool right, const std::optional<uint64_t>& cycles) {
  if (!right) throw std::runtime_error{"the Montgomery engine gave a wrong result"};
  return cycles.value();
}

// The published array has no CRT, which is no fault of the array. So the rival is two arrays of
// half the length, one for each prime, and their recombination is free.
bench::Benchmark rsa_private(const std::string& engine, Profile profile, int bits) {
  return {
      engine, "RSA-" + std::to_string(bits) + " private",
      [=] {
        const golden::RsaKey key = bench::fixed_rsa_key(bits);
        const Int input = key.n / 3;
        const auto unit = sim::engine_for<sim::ModularEngine>({sim::Operation::modular, profile});
        unit->prepare_key(key);
        sim::restart_meter();
        const auto reply = unit->rsa_private(input, key);
        return cycles_if(reply.value == golden::rsa_private(input, key), reply.cycles);
      },
      bench::Rival{config(Profile::paper, bits / 2), "RSA-" + std::to_string(bits / 2) + " private",
                   2}};
}

bench::Benchmark rsa_public(const std::string& config, Profile profile, int bits) {
  return {
      config, "RSA-" + std::to_string(bits) + " public", [=] {
        const Int n = golden::power_of_two(bits) - 3, input = n / 3;
        const auto unit = sim::engine_for<sim::ModularEngine>({sim::Operation::modular, profile});
        unit->prepare_modulus(n);
        sim::restart_meter();
        const auto reply = unit->public_power(input, public_exponent, n);
        return cycles_if(reply.value == golden::modular_power(input, public_exponent, n),
                         reply.cycles);
      }};
}

bench::Benchmark points(Profile profile, const std::string& curve_name, bool two) {
  return {config(profile), curve_name + (two ? " k·P + l·Q" : " k·P"), [=] {
            const auto& curve = golden::prime_curve(curve_name);
            const golden::Point& g = curve.generator;
            const Int k = curve.order / 3, l = two ? Int{curve.order / 5} : Int{0};
            sim::Montgomery engine{profile};
            engine.prepare(curve);
            sim::restart_meter();
            const auto reply =
                two ? engine.double_multiply(curve, k, g, l, g) : engine.multiply(curve, k, g);
            return cycles_if(reply.point == curve.multiply(k + l, g), reply.cycles);
          }};
}

// Through the driver. Ed25519 takes the hash engine too.
bench::Benchmark call(Profile profile, const std::string& operation) {
  return {.config = config(profile),
          .operation = operation,
          .cycles = [=] { return bench::call_cycles(profile, operation, true); },
          .partner = operation.starts_with("Ed25519") ? "sha2-fast-512" : ""};
}

// The small build is in no accelerator's model, so this is at the engine's own ports.
bench::Benchmark small_build(bool verifies) {
  return {"montgomery-curves-256", verifies ? "P-256 verify" : "P-256 sign", [=] {
            const auto& curve = golden::prime_curve("P-256");
            const Int d = curve.order / 3, k = curve.order / 5, z = 1;
            sim::Montgomery engine{"montgomery_curves", {}};
            engine.sign(curve, d, k, z);
            sim::restart_meter();
            const auto signature = engine.sign(curve, d, k, z);
            if (!verifies)
              return cycles_if(signature.result == curve.multiply(k, curve.generator).x,
                               signature.cycles);
            sim::restart_meter();
            const auto verdict = engine.verify(curve, curve.multiply(d, curve.generator), z,
                                               signature.result, signature.result_y);
            return cycles_if(verdict.status == sim::Status::ok, verdict.cycles);
          }};
}

bench::Suite suite() {
  bench::Suite rows;
  for (const auto profile : {Profile::paper, Profile::fast, Profile::lean}) {
    rows.push_back(rsa_private(config(profile), profile, 2048));
    rows.push_back(rsa_public(config(profile), profile, 2048));
  }
  for (const int bits : {512, 1024, 4096}) {
    rows.push_back(rsa_public(config(Profile::paper, bits), Profile::paper, bits));
  }
  rows.push_back(rsa_private(config(Profile::paper, 1024), Profile::paper, 1024));
  for (const int bits : {1024, 3072, 4096}) {
    rows.push_back(rsa_private(config(Profile::fast), Profile::fast, bits));
  }
  for (const auto profile : {Profile::fast, Profile::lean}) {
    for (const char* curve : {"P-256", "P-384", "P-521"}) {
      rows.push_back(points(profile, curve, false));
    }
    rows.push_back(points(profile, "P-256", true));
    for (const char* operation : {"P-256 sign", "P-256 verify", "P-256 ECDH", "X25519 exchange",
                                  "X25519 keygen", "Ed25519 sign", "Ed25519 verify"}) {
      rows.push_back(call(profile, operation));
    }
  }
  for (const char* operation :
       {"brainpoolP256r1 sign", "brainpoolP256r1 verify", "P-384 sign", "P-384 verify"}) {
    rows.push_back(call(Profile::fast, operation));
  }
  for (const bool verifies : {false, true}) rows.push_back(small_build(verifies));
  return rows;
}

const sim::Register<bench::Suite> rows{suite()};

}  // namespace
