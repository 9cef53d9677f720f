#include "sim/protocols/pkcs1.h"

#include <openssl/evp.h>
#include <openssl/rand.h>
#include <openssl/x509.h>

#include <algorithm>

#include "sim/base/octets.h"
#include "sim/base/status.h"
#include "sim/openssl/handles.h"

namespace sim {

using golden::Int;

namespace {

// The DER encoding of the hash's identifier and the digest.
std::string digest_info(const Hash& hash, std::string_view digest) {
  const auto info = openssl::own(X509_SIG_new(), X509_SIG_free);
  X509_ALGOR* algorithm = nullptr;
  ASN1_OCTET_STRING* octets = nullptr;
  X509_SIG_getm(info.get(), &algorithm, &octets);
  ASN1_OBJECT* identifier = OBJ_nid2obj(EVP_MD_get_type(hash.function()));
  openssl::require(X509_ALGOR_set0(algorithm, identifier, V_ASN1_NULL, nullptr) &&
                   ASN1_OCTET_STRING_set(octets, unsigned_data(digest), digest.size()));

  const int length = i2d_X509_SIG(info.get(), nullptr);
  openssl::require(length > 0);
  std::string der(length, '\0');
  unsigned char* end = writable_data(der);
  i2d_X509_SIG(info.get(), &end);
  return der;
}

// The bytes that are left of `bits` bits after `taken`.
size_t room(const Hash& hash, int bits, size_t taken) {
  if (bits < 0 || bytes_for(bits) < taken) {
    throw Error{Status::out_of_range, "the modulus is too short for " + hash.name()};
  }
  return bytes_for(bits) - taken;
}

}  // namespace

Int pkcs1_encode(const Hash& hash, std::string_view digest, int modulus_bits) {
  // 00 01 FF ... FF 00 DigestInfo, with at least eight FF.
  constexpr size_t least_padding = 8;
  const std::string info = digest_info(hash, digest);
  const size_t padding = least_padding + room(hash, modulus_bits, info.size() + 3 + least_padding);
  return from_octets('\1' + std::string(padding, '\xff') + '\0' + info);
}

Int pkcs1_encode(const std::string& hash, const std::string& message, int modulus_bits) {
  const Hash function{hash};
  return pkcs1_encode(function, function.digest(message), modulus_bits);
}

// An encoding is (block xor mask) ‖ seal ‖ BC in one bit less than the modulus. The block is
// 00 ... 00 01 ‖ salt, the seal is a hash of the digest and the salt, and the mask follows from it.
Pss::Pss(Hash hash, PssMask mask, std::string digest, int modulus_bits)
    : hash_{std::move(hash)},
      mask_{std::move(mask)},
      digest_{std::move(digest)},
      longest_salt_{room(hash_, modulus_bits - 1, hash_.size() + 2)},
      block_bits_{modulus_bits - 1 - 8 * static_cast<int>(hash_.size() + 1)} {}

Int Pss::encode(const std::string& salt) const {
  require_room(salt.size());
  const std::string seal = hash_.digest(std::string(8, '\0') + digest_ + salt);
  const Int masked = from_octets('\1' + salt) ^ mask(seal);
  return from_octets(to_octets(masked, 0) + seal + '\xbc');
}

Int Pss::encode_with_random_salt(std::optional<size_t> length) const {
  const size_t size = length.value_or(std::min(hash_.size(), longest_salt_));
  require_room(size);
  std::string salt(size, '\0');
  openssl::require(RAND_bytes(writable_data(salt), salt.size()) == 1);
  return encode(salt);
}

// Takes whatever stands where the salt would. Encoding that again tells if the rest is right.
std::optional<std::string> Pss::salt_of(const Int& encoded) const {
  const std::string bytes = to_octets(encoded, hash_.size() + 1);
  const size_t block_size = bytes.size() - hash_.size() - 1;
  const Int block =
      from_octets(bytes.substr(0, block_size)) ^ mask(bytes.substr(block_size, hash_.size()));
  std::string salt = to_octets(block, 1).substr(1, longest_salt_);
  if (encode(salt) != encoded) return {};
  return salt;
}

void Pss::require_room(size_t salt_length) const {
  if (salt_length <= longest_salt_) return;
  throw Error{Status::out_of_range, "the modulus has room for a salt of at most " +
                                        std::to_string(longest_salt_) + " bytes"};
}

Int Pss::mask(const std::string& seal) const {
  const size_t size = longest_salt_ + 1;
  std::string stream = mask_.is_mgf1 ? "" : mask_.hash.extend(seal, size);
  for (int counter = 0; stream.size() < size; ++counter) {
    stream += mask_.hash.digest(seal + to_octets(counter, 4));
  }
  return from_octets(stream.substr(0, size)) % golden::power_of_two(block_bits_);
}

}  // namespace sim
