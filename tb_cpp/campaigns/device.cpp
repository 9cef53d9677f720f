#include "tb_cpp/campaigns/device.h"

#include "golden/modular.h"
#include "sim/base/files.h"
#include "sim/base/octets.h"
#include "sim/base/output_file.h"
#include "ucode/common/output.h"

namespace campaign {

using golden::Int;

void publish(const std::string& block, const std::string& contents) {
  const auto text = ucode::with_block(sim::read_file(page), "campaign", block, contents);
  if (!text) throw std::runtime_error{std::string{page} + " has no block " + block};
  sim::OutputFile file{page};
  file.write(*text);
  file.commit();
}

void require(pk_status status) {
  if (status != PK_OK)
    throw std::runtime_error{std::string{"the driver says "} + pk_status_name(status)};
}

std::string Random::bytes(size_t count) {
  std::string drawn(count, '\0');
  for (char& byte : drawn) byte = static_cast<char>(generator());
  return drawn;
}

Int Random::below(const Int& bound) {
  return sim::from_octets(bytes(golden::bit_length(bound) / 8 + 9)) % (bound - 1) + 1;
}

golden::RsaKey Random::rsa_key(int bits) {
  const Int e = 65537, quarter = golden::power_of_two(bits / 2 - 2);
  const auto prime = [&] {
    Int p = 3 * quarter + below(quarter / 2);
    do mpz_nextprime(p.get_mpz_t(), p.get_mpz_t());
    while (p % e == 1);
    return p;
  };
  const Int p = prime(), q = prime();
  return golden::rsa_key_from_primes(p, q, e, golden::modular_inverse(e, (p - 1) * (q - 1)))
      .value();
}

RsaNumbers::RsaNumbers(const golden::RsaKey& key) {
  const size_t half = golden::bit_length(key.n) / 16;
  numbers_ = {sim::DriverNumber{key.n}, sim::DriverNumber{key.e}};
  for (const Int& number : {key.p, key.q, key.dp, key.dq, key.q_inverse})
    numbers_.emplace_back(number, half);
  view = {numbers_[0], numbers_[1], numbers_[2], numbers_[3],
          numbers_[4], numbers_[5], numbers_[6]};
}

Device::Device(const std::string& model, int seed)
    : random(~static_cast<uint64_t>(seed)),
      accelerator{std::make_unique<sim::SimulatedBus>(model, sim::Setup{sim::Profile::fast, seed})},
      bus{static_cast<sim::SimulatedBus&>(accelerator.bus())},
      driver{accelerator.device()},
      state{bus.model()} {
  accelerator.random = [this](std::span<uint8_t> bytes) {
    for (uint8_t& byte : bytes) byte = static_cast<uint8_t>(random.generator());
    return true;
  };
}

}  // namespace campaign
