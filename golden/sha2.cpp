#include "golden/sha2.h"

#include <stdexcept>
#include <vector>

#include "golden/int.h"

namespace golden {

namespace {

// The first 64 bits of the fractional parts of the square or cube roots of the first 80 primes.
std::vector<uint64_t> roots_of_primes(int degree) {
  std::vector<uint64_t> fractions;
  for (Int prime = 2; fractions.size() < 80; mpz_nextprime(prime.get_mpz_t(), prime.get_mpz_t())) {
    Int root = prime << (64 * degree);
    mpz_root(root.get_mpz_t(), root.get_mpz_t(), degree);
    fractions.push_back(std::stoull(Int{root % power_of_two(64)}.get_str()));
  }
  return fractions;
}

// The amounts of the rotations and shifts of sections 4.1.2 and 4.1.3.
struct Amounts {
  int sum0[3], sum1[3], sigma0[3], sigma1[3];
};
constexpr Amounts amounts32{{2, 13, 22}, {6, 11, 25}, {7, 18, 3}, {17, 19, 10}};
constexpr Amounts amounts64{{28, 34, 39}, {14, 18, 41}, {1, 8, 7}, {19, 61, 6}};

std::string big_endian(uint64_t word, int bits) {
  std::string bytes;
  for (int shift = bits - 8; shift >= 0; shift -= 8) bytes += static_cast<char>(word >> shift);
  return bytes;
}

}  // namespace

Sha2::Sha2(int bits) : bits_{bits}, word_bits_{bits > 256 ? 64 : 32} {
  if (bits != 224 && bits != 256 && bits != 384 && bits != 512) {
    throw std::invalid_argument{"SHA-2 has 224, 256, 384 or 512 bits"};
  }
  static const auto roots = roots_of_primes(2);
  for (int i = 0; i < 8; ++i) {
    if (bits == 224) state_[i] = roots[8 + i] & 0xffffffff;
    if (bits == 256) state_[i] = roots[i] >> 32;
    if (bits == 384) state_[i] = roots[8 + i];
    if (bits == 512) state_[i] = roots[i];
  }
}

void Sha2::update(std::string_view piece) {
  length_ += piece.size();
  pending_ += piece;
  std::string_view rest = pending_;
  for (; rest.size() >= block_bytes(); rest.remove_prefix(block_bytes())) compress(rest);
  pending_.erase(0, pending_.size() - rest.size());
}

std::string Sha2::digest() const {
  const std::string length =
      (word_bits_ == 64 ? big_endian(length_ >> 61, 64) : "") + big_endian(length_ << 3, 64);
  std::string padding = "\x80";
  while ((length_ + padding.size() + length.size()) % block_bytes() != 0) padding += '\0';
  Sha2 last = *this;
  last.update(padding + length);
  std::string bytes;
  for (const uint64_t word : last.state_) bytes += big_endian(word, word_bits_);
  return bytes.substr(0, bits_ / 8);
}

void Sha2::compress(std::string_view block) {
  static const auto constants = roots_of_primes(3);
  const int width = word_bits_, rounds = width == 32 ? 64 : 80;
  const Amounts& by = width == 32 ? amounts32 : amounts64;
  const uint64_t mask = ~uint64_t{0} >> (64 - width);
  const auto rotate = [&](uint64_t x, int n) { return (x >> n | x << (width - n)) & mask; };
  const auto sum = [&](uint64_t x, const int* n) {
    return rotate(x, n[0]) ^ rotate(x, n[1]) ^ rotate(x, n[2]);
  };
  const auto sigma = [&](uint64_t x, const int* n) {
    return rotate(x, n[0]) ^ rotate(x, n[1]) ^ x >> n[2];
  };

  std::array<uint64_t, 80> w{};
  for (size_t i = 0; i < block_bytes(); ++i) {
    uint64_t& word = w[i / (width / 8)];
    word = word << 8 | static_cast<unsigned char>(block[i]);
  }
  for (int t = 16; t < rounds; ++t) {
    w[t] = (sigma(w[t - 2], by.sigma1) + w[t - 7] + sigma(w[t - 15], by.sigma0) + w[t - 16]) & mask;
  }
  std::array<uint64_t, 8> working = state_;
  for (int t = 0; t < rounds; ++t) {
    const auto [a, b, c, d, e, f, g, h] = working;
    const uint64_t k = constants[t] >> (64 - width);
    const uint64_t t1 = h + sum(e, by.sum1) + ((e & f) ^ (~e & g)) + k + w[t];
    const uint64_t t2 = sum(a, by.sum0) + ((a & b) ^ (a & c) ^ (b & c));
    working = {(t1 + t2) & mask, a, b, c, (d + t1) & mask, e, f, g};
  }
  for (int i = 0; i < 8; ++i) state_[i] = (state_[i] + working[i]) & mask;
}

std::string sha2(int bits, std::string_view message) {
  Sha2 hash{bits};
  hash.update(message);
  return hash.digest();
}

std::string hmac_sha2(int bits, std::string_view key, std::string_view message) {
  const size_t block = Sha2{bits}.block_bytes();
  const auto padded_key = [&](char pad) {
    std::string bytes = key.size() > block ? sha2(bits, key) : std::string{key};
    bytes.resize(block);
    for (char& byte : bytes) byte ^= pad;
    return bytes;
  };
  return sha2(bits, padded_key(0x5c) + sha2(bits, padded_key(0x36).append(message)));
}

}  // namespace golden
