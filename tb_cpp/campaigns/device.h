// What the two campaigns share: the driver on a probed model, seeded numbers, and the manual's
// page.
#pragma once

#include <memory>
#include <random>
#include <string>

#include "golden/rsa.h"
#include "sim/accelerator/accelerator.h"
#include "sim/accelerator/driver_values.h"
#include "sim/accelerator/simulated_bus.h"
#include "tb_cpp/campaigns/state.h"

namespace campaign {

inline constexpr auto page = "docs/campaigns.md";

// Rewrites the page's block of that name.
void publish(const std::string& block, const std::string& contents);

// Throws std::runtime_error unless it is PK_OK.
void require(pk_status status);

class Random {
 public:
  explicit Random(uint64_t seed) : generator{seed} {}

  std::string bytes(size_t count);
  // From 1 to bound - 1.
  golden::Int below(const golden::Int& bound);
  // With e = 65537.
  golden::RsaKey rsa_key(int bits);

  std::mt19937_64 generator;
};

// An RSA key as the driver takes it.
class RsaNumbers {
 public:
  explicit RsaNumbers(const golden::RsaKey& key);
  RsaNumbers(const RsaNumbers&) = delete;

  pk_rsa_key view{};

 private:
  std::vector<sim::DriverNumber> numbers_;
};

class Device {
 public:
  // All of its random bits follow from the seed.
  Device(const std::string& model, int seed);

  Random random;
  sim::Accelerator accelerator;
  sim::SimulatedBus& bus;
  pk_device* driver;
  State state;
};

}  // namespace campaign
