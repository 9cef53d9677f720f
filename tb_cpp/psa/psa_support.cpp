#include "tb_cpp/psa/psa_support.h"

#include <openssl/evp.h>
#include <openssl/rsa.h>

#include <algorithm>
#include <stdexcept>

#include "driver/pkcore_registers.h"
#include "golden/ecdsa.h"
#include "sim/accelerator/joined_accelerator.h"
#include "sim/base/octets.h"
#include "sim/openssl/key.h"
#include "sim/protocols/rfc6979.h"
#include "tb_cpp/support/key_support.h"
#include "tb_cpp/support/modular_support.h"

namespace tb::psa {

namespace {

using sim::unsigned_data;

Rig* current = nullptr;

constexpr uint32_t bit(unsigned position) { return 1U << position; }

void require_success(psa_status_t status) {
  if (status != PSA_SUCCESS) throw std::runtime_error{"PSA status " + std::to_string(status)};
}

uint64_t cycles_now() {
  const std::lock_guard lock{current->mutex};
  return current->bus().engine_cycles();
}

Result without_output(const std::function<psa_status_t()>& function) {
  return call([&](uint8_t*, size_t, size_t*) { return function(); });
}

sim::openssl::Owned<EVP_PKEY_CTX> pss_context(const std::string& der, int (*init)(EVP_PKEY_CTX*),
                                              const std::string& hash, int salt) {
  using sim::openssl::own;
  const unsigned char* start = unsigned_data(der);
  const auto key = own(d2i_AutoPrivateKey(nullptr, &start, der.size()), EVP_PKEY_free);
  auto job = own(EVP_PKEY_CTX_new(key.get(), nullptr), EVP_PKEY_CTX_free);
  sim::openssl::require(init(job.get()) > 0 &&
                        EVP_PKEY_CTX_set_rsa_padding(job.get(), RSA_PKCS1_PSS_PADDING) > 0 &&
                        EVP_PKEY_CTX_set_signature_md(job.get(), sim::Hash{hash}.function()) > 0 &&
                        EVP_PKEY_CTX_set_rsa_pss_saltlen(job.get(), salt) > 0);
  return job;
}

}  // namespace

// ---- The device ----

Bus::Bus(int field, bool vault)
    : SimulatedBus{(vault ? sim::joined_vault : sim::joined_accelerator)(sim::Profile::fast, field),
                   sim::Profile::fast} {}

uint32_t Bus::read32(uint32_t offset) {
  if (unplugged) return 0;
  const uint32_t value = SimulatedBus::read32(offset);
  if (offset == PK_REG_STATUS && stuck) return value | bit(PK_STATUS_BUSY);
  if (offset == PK_REG_CAPABILITIES) return value & ~hidden_capabilities;
  if (offset < PK_REG_SLOTS) return value;
  if (spoils_signature && SimulatedBus::read32(PK_REG_RECEIPT) != 0) return value ^ 1;
  return value ^ flipped;
}

void Bus::write32(uint32_t offset, uint32_t value) {
  if (unplugged) return;
  const uint32_t command = offset == PK_REG_CONTROL ? value : 0;
  if (command & (bit(PK_CONTROL_START) | bit(PK_CONTROL_ZEROIZE))) engine_cycles();
  if (command & bit(PK_CONTROL_ABORT)) stuck = false;
  SimulatedBus::write32(offset, value);
  if (command & bit(PK_CONTROL_START)) {
    running_ = true;
    if (std::exchange(resets, false)) reset();
  }
}

uint64_t Bus::engine_cycles() {
  if (std::exchange(running_, false)) engine_cycles_ += SimulatedBus::read32(PK_REG_ENGINE_CYCLES);
  return engine_cycles_;
}

Rig::Rig(const Options& options)
    : platform_{std::make_unique<Bus>(options.field, options.vault),
                [this](std::span<uint8_t> bytes) {
                  std::ranges::copy(random_string(bytes.size()), bytes.begin());
                  return has_random;
                }} {
  bus().hidden_capabilities = options.hidden_capabilities;
  if (pk_init(&device, platform_.get()) != PK_OK) throw std::runtime_error{"pk_init failed"};
  config = {&device, options.reserved_keys,
            [](void* self) {
              auto& rig = *static_cast<Rig*>(self);
              rig.mutex.lock();
              rig.deepest = std::max(rig.deepest, ++rig.depth);
            },
            [](void* self) {
              auto& rig = *static_cast<Rig*>(self);
              --rig.depth;
              rig.mutex.unlock();
            },
            this};
  require_success(psa_crypto_init());
  require_success(pk_psa_attach(&config));
  current = this;
}

Rig::~Rig() {
  mbedtls_psa_crypto_free();
  pk_psa_detach();
  current = nullptr;
}

// ---- Calls ----

Result call(const Call& function, size_t size) {
  std::string output(size, '\0');
  size_t length = 0;
  const uint64_t before = cycles_now();
  const psa_status_t status = function(sim::writable_data(output), size, &length);
  return {status, output.substr(0, status == PSA_SUCCESS ? length : 0), cycles_now() - before};
}

std::string on_device(const Result& result, uint64_t least_cycles) {
  require_success(result.status);
  if (result.cycles < least_cycles) throw std::runtime_error{"the engines did not do it"};
  return result.bytes;
}

std::string in_library(const Result& result) {
  require_success(result.status);
  if (result.cycles != 0) throw std::runtime_error{"the engines took part"};
  return result.bytes;
}

psa_key_attributes_t Kind::attributes() const {
  psa_key_attributes_t result = psa_key_attributes_init();
  psa_set_key_type(&result, type);
  psa_set_key_bits(&result, bits);
  psa_set_key_algorithm(&result, alg);
  psa_set_key_enrollment_algorithm(&result, second_alg);
  psa_set_key_usage_flags(&result, usage);
  psa_set_key_lifetime(&result, lifetime);
  if (!PSA_KEY_LIFETIME_IS_VOLATILE(lifetime)) psa_set_key_id(&result, PSA_KEY_ID_USER_MIN);
  return result;
}

Key::Key(const Kind& kind, const std::string& data) : kind_{kind} {
  const psa_key_attributes_t attributes = kind.attributes();
  made = without_output(
      [&] { return psa_import_key(&attributes, unsigned_data(data), data.size(), &id); });
}

Key::Key(const Kind& kind) : kind_{kind} {
  const psa_key_attributes_t attributes = kind.attributes();
  made = without_output([&] { return psa_generate_key(&attributes, &id); });
}

Result Key::sign_hash(const std::string& digest, psa_algorithm_t alg) const {
  return call([&](auto... output) {
    return psa_sign_hash(id, alg ? alg : kind_.alg, unsigned_data(digest), digest.size(),
                         output...);
  });
}

Result Key::sign_message(const std::string& message, psa_algorithm_t alg) const {
  return call([&](auto... output) {
    return psa_sign_message(id, alg ? alg : kind_.alg, unsigned_data(message), message.size(),
                            output...);
  });
}

Result Key::verify_hash(const std::string& digest, const std::string& signature,
                        psa_algorithm_t alg) const {
  return without_output([&] {
    return psa_verify_hash(id, alg ? alg : kind_.alg, unsigned_data(digest), digest.size(),
                           unsigned_data(signature), signature.size());
  });
}

Result Key::verify_message(const std::string& message, const std::string& signature,
                           psa_algorithm_t alg) const {
  return without_output([&] {
    return psa_verify_message(id, alg ? alg : kind_.alg, unsigned_data(message), message.size(),
                              unsigned_data(signature), signature.size());
  });
}

Result Key::agree(const std::string& peer) const {
  return call([&](auto... output) {
    return psa_raw_key_agreement(PSA_ALG_ECDH, id, unsigned_data(peer), peer.size(), output...);
  });
}

Result Key::agree_and_derive(const std::string& peer) const {
  psa_key_derivation_operation_t job = psa_key_derivation_operation_init();
  require_success(psa_key_derivation_setup(&job, kind_.second_alg));
  Result result = without_output([&] {
    return psa_key_derivation_key_agreement(&job, PSA_KEY_DERIVATION_INPUT_SECRET, id,
                                            unsigned_data(peer), peer.size());
  });
  if (result.status == PSA_SUCCESS) {
    result.bytes.resize(32);
    require_success(
        psa_key_derivation_input_bytes(&job, PSA_KEY_DERIVATION_INPUT_INFO, nullptr, 0));
    require_success(psa_key_derivation_output_bytes(&job, sim::writable_data(result.bytes), 32));
  }
  psa_key_derivation_abort(&job);
  return result;
}

Result Key::public_key() const {
  return call([&](auto... output) { return psa_export_public_key(id, output...); });
}

Result Key::exported() const {
  return call([&](auto... output) { return psa_export_key(id, output...); });
}

size_t Key::bits() const {
  psa_key_attributes_t attributes = psa_key_attributes_init();
  require_success(psa_get_key_attributes(id, &attributes));
  const size_t result = psa_get_key_bits(&attributes);
  psa_reset_key_attributes(&attributes);
  return result;
}

Buffer::Buffer(const Kind& kind, const std::string& data) : attributes{kind.attributes()} {
  size_t size = 0, bits = 0;
  require_success(pkcore_opaque_get_key_buffer_size(&attributes, data.size(), &size));
  const auto import = [&](auto... output) {
    return pkcore_opaque_import_key(&attributes, unsigned_data(data), data.size(), output...,
                                    &bits);
  };
  made = call(import, size);
}

Result Buffer::sign(const std::string& input) const {
  const psa_algorithm_t alg = psa_get_key_algorithm(&attributes);
  return call([&](auto... output) {
    return (alg == PSA_ALG_PURE_EDDSA ? pkcore_opaque_sign_message : pkcore_opaque_sign_hash)(
        &attributes, unsigned_data(made.bytes), made.bytes.size(), alg, unsigned_data(input),
        input.size(), output...);
  });
}

Result Buffer::agree(const std::string& peer) const {
  return call([&](auto... output) {
    return pkcore_opaque_key_agreement(&attributes, unsigned_data(made.bytes), made.bytes.size(),
                                       PSA_ALG_ECDH, unsigned_data(peer), peer.size(), output...);
  });
}

Result Buffer::public_key() const {
  return call([&](auto... output) {
    return pkcore_opaque_export_public_key(&attributes, unsigned_data(made.bytes),
                                           made.bytes.size(), output...);
  });
}

Buffer Buffer::copy(const Kind& kind) const {
  Buffer result = *this;
  result.attributes = kind.attributes();
  result.made = call([&](auto... output) {
    return pkcore_opaque_copy_key(&result.attributes, unsigned_data(made.bytes), made.bytes.size(),
                                  output...);
  });
  return result;
}

psa_status_t Buffer::destroy() const {
  return pkcore_opaque_destroy_key(&attributes, unsigned_data(made.bytes), made.bytes.size());
}

Result hash(psa_algorithm_t alg, const std::string& message) {
  return call([&](auto... output) {
    return psa_hash_compute(alg, unsigned_data(message), message.size(), output...);
  });
}

// ---- The other party ----

CurvePair::CurvePair(const std::string& curve_name)
    : CurvePair{curve_name, sim::to_octets(random_secret(sim::curve_named(curve_name)), 0)} {}

CurvePair::CurvePair(const std::string& curve_name, const std::string& private_key)
    : curve{sim::curve_named(curve_name)},
      bytes{sim::bytes_for(curve.bits())},
      d{sim::from_octets(private_key)},
      q{curve.multiply(d, curve.generator)},
      secret{sim::to_octets(d, bytes)},
      public_key{"\4" + sim::to_octets(q.x, bytes) + sim::to_octets(q.y, bytes)} {}

bool CurvePair::verifies(const std::string& digest, const std::string& signature) const {
  return signature.size() == 2 * bytes &&
         golden::ecdsa_verify(curve, q, digest,
                              {sim::from_octets(signature.substr(0, bytes)),
                               sim::from_octets(signature.substr(bytes))});
}

std::string CurvePair::signature(const std::string& digest, const std::string& hash) const {
  sim::Rfc6979 nonces{curve.order, d, sim::Hash{hash}, digest};
  const auto [r, s] = golden::ecdsa_sign(curve, d, nonces.next(), digest).value();
  return sim::to_octets(r, bytes) + sim::to_octets(s, bytes);
}

std::string CurvePair::shared_secret(const CurvePair& peer) const {
  return sim::to_octets(curve.multiply(d, peer.q).x, bytes);
}

RsaPair::RsaPair(int p_bits, int q_bits)
    : numbers{random_rsa_key(p_bits, q_bits)},
      bytes{sim::bytes_for(p_bits + q_bits)},
      secret{private_key_der(numbers)},
      public_key{asn1(0x30, asn1_integer(numbers.n) + asn1_integer(numbers.e))} {}

std::string RsaPair::pkcs1_signature(const std::string& hash, const std::string& digest) const {
  return sim::openssl::Key::rsa(numbers).sign(sim::Hash{hash}, digest);
}

std::string RsaPair::pss_signature(const std::string& hash, const std::string& digest,
                                   int salt) const {
  std::string signature(bytes, '\0');
  size_t size = bytes;
  sim::openssl::require(EVP_PKEY_sign(pss_context(secret, EVP_PKEY_sign_init, hash, salt).get(),
                                      sim::writable_data(signature), &size, unsigned_data(digest),
                                      digest.size()) > 0);
  return signature;
}

bool RsaPair::pss_verifies(const std::string& hash, const std::string& digest, int salt,
                           const std::string& signature) const {
  return EVP_PKEY_verify(pss_context(secret, EVP_PKEY_verify_init, hash, salt).get(),
                         unsigned_data(signature), signature.size(), unsigned_data(digest),
                         digest.size()) == 1;
}

std::string RsaPair::sign_block(const std::string& block) const {
  return sim::to_octets(golden::rsa_private(sim::from_octets(block), numbers), bytes);
}

std::string RsaPair::block_of(const std::string& signature) const {
  golden::Int block = sim::from_octets(signature);
  mpz_powm(block.get_mpz_t(), block.get_mpz_t(), numbers.e.get_mpz_t(), numbers.n.get_mpz_t());
  return sim::to_octets(block, bytes);
}

std::string derived(const std::string& secret) {
  const sim::Hash sha{"sha256"};
  return sha.hmac(sha.hmac(std::string(32, '\0'), secret), "\1");
}

std::string flipped(std::string bytes, size_t at, int mask) {
  bytes.at(at) = static_cast<char>(bytes.at(at) ^ mask);
  return bytes;
}

}  // namespace tb::psa
