#include "synth/bench/openssl_time.h"

#include <openssl/crypto.h>
#include <openssl/evp.h>

#include <algorithm>
#include <ctime>
#include <fstream>
#include <functional>
#include <limits>
#include <map>
#include <vector>

#include "sim/base/curve.h"
#include "sim/base/text.h"
#include "sim/openssl/curve.h"

namespace bench {
namespace {

namespace openssl = sim::openssl;

double least_microseconds(const std::function<void()>& work) {
  constexpr int batch = 10;
  double least = std::numeric_limits<double>::max();
  for (int run = 0; run < 20; ++run) {
    const std::clock_t start = std::clock();
    for (int i = 0; i < batch; ++i) work();
    least =
        std::min(least, 1e6 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / batch);
  }
  return least;
}

// l·Q for a point without a table, with or without k·G, and the result made affine.
double point_microseconds(const golden::Curve& named, bool two_terms) {
  const openssl::Curve curve{named};
  const EC_GROUP* group = curve.group();
  const auto k = openssl::to_bignum(named.order / 3), l = openssl::to_bignum(named.order / 5);
  const auto x = openssl::to_bignum(0), y = openssl::to_bignum(0);
  const auto context = openssl::own(BN_CTX_new(), BN_CTX_free);
  const auto q = openssl::own(EC_POINT_new(group), EC_POINT_free);
  const auto sum = openssl::own(EC_POINT_new(group), EC_POINT_free);
  openssl::require(EC_POINT_mul(group, q.get(), k.get(), nullptr, nullptr, context.get()) == 1);

  return least_microseconds([&] {
    const BIGNUM* first = two_terms ? k.get() : nullptr;
    openssl::require(
        EC_POINT_mul(group, sum.get(), first, q.get(), l.get(), context.get()) == 1 &&
        EC_POINT_get_affine_coordinates(group, sum.get(), x.get(), y.get(), context.get()) == 1);
  });
}

// As `openssl speed` does it: the key and its context are made once, and nothing is hashed.
double key_microseconds(EVP_PKEY* generated, const std::string& verb) {
  const auto key = openssl::own(generated, EVP_PKEY_free);
  const auto owner = openssl::own(EVP_PKEY_CTX_new(key.get(), nullptr), EVP_PKEY_CTX_free);
  EVP_PKEY_CTX* context = owner.get();
  const std::vector<uint8_t> digest(32, 1);
  std::vector<uint8_t> out(EVP_PKEY_get_size(key.get()));
  size_t length = 0;

  if (verb == "ECDH" || verb == "exchange") {
    openssl::require(EVP_PKEY_derive_init(context) == 1 &&
                     EVP_PKEY_derive_set_peer(context, key.get()) == 1);
    return least_microseconds([&] {
      length = out.size();
      openssl::require(EVP_PKEY_derive(context, out.data(), &length) == 1);
    });
  }
  openssl::require(EVP_PKEY_sign_init(context) == 1);
  const auto sign = [&] {
    length = out.size();
    openssl::require(EVP_PKEY_sign(context, out.data(), &length, digest.data(), digest.size()) ==
                     1);
  };
  if (verb == "sign" || verb == "private") return least_microseconds(sign);
  sign();
  openssl::require(EVP_PKEY_verify_init(context) == 1);
  return least_microseconds([&] {
    openssl::require(EVP_PKEY_verify(context, out.data(), length, digest.data(), digest.size()) ==
                     1);
  });
}

double x25519_keygen_microseconds() {
  const auto context =
      openssl::own(EVP_PKEY_CTX_new_id(EVP_PKEY_X25519, nullptr), EVP_PKEY_CTX_free);
  openssl::require(EVP_PKEY_keygen_init(context.get()) == 1);
  return least_microseconds([&] {
    EVP_PKEY* key = nullptr;
    openssl::require(EVP_PKEY_keygen(context.get(), &key) == 1);
    EVP_PKEY_free(key);
  });
}

// Of a message of 32 bytes, which is hashed.
double ed25519_microseconds(bool verifies) {
  const auto key = openssl::own(EVP_PKEY_Q_keygen(nullptr, nullptr, "ED25519"), EVP_PKEY_free);
  const auto owner = openssl::own(EVP_MD_CTX_new(), EVP_MD_CTX_free);
  EVP_MD_CTX* context = owner.get();
  const std::vector<uint8_t> message(32, 1);
  std::vector<uint8_t> signature(64);
  size_t length = signature.size();

  openssl::require(EVP_DigestSignInit(context, nullptr, nullptr, nullptr, key.get()) == 1);
  const auto sign = [&] {
    openssl::require(
        EVP_DigestSign(context, signature.data(), &length, message.data(), message.size()) == 1);
  };
  if (!verifies) return least_microseconds(sign);
  sign();
  openssl::require(EVP_DigestVerifyInit(context, nullptr, nullptr, nullptr, key.get()) == 1);
  return least_microseconds([&] {
    openssl::require(
        EVP_DigestVerify(context, signature.data(), length, message.data(), message.size()) == 1);
  });
}

std::optional<double> measure(const std::string& operation) {
  const std::string subject = operation.substr(0, operation.find(' '));
  const std::string verb = operation.substr(std::min(subject.size() + 1, operation.size()));
  if (subject.starts_with("RSA-")) {
    const size_t bits = std::stoul(subject.substr(4));
    return key_microseconds(EVP_PKEY_Q_keygen(nullptr, nullptr, "RSA", bits), verb);
  }
  if (subject == "Ed25519") return ed25519_microseconds(verb == "verify");
  if (operation == "X25519 keygen") return x25519_keygen_microseconds();
  if (subject == "X25519")
    return key_microseconds(EVP_PKEY_Q_keygen(nullptr, nullptr, "X25519"), verb);
  const golden::Curve* curve = sim::find_curve(subject);
  if (curve == nullptr || !openssl::has_curve(*curve)) return {};
  if (verb.starts_with("k·P")) return point_microseconds(*curve, verb != "k·P");
  if (verb != "sign" && verb != "verify" && verb != "ECDH") return {};
  return key_microseconds(EVP_PKEY_Q_keygen(nullptr, nullptr, "EC", subject.c_str()), verb);
}

}  // namespace

std::optional<double> openssl_microseconds(const std::string& operation) {
  static std::map<std::string, std::optional<double>> known;
  if (!known.contains(operation)) known[operation] = measure(operation);
  return known.at(operation);
}

std::string openssl_host() {
  std::string processor = "this host";
  std::ifstream info{"/proc/cpuinfo"};
  for (std::string line; std::getline(info, line);) {
    if (line.starts_with("model name")) processor = sim::trim(line.substr(line.find(':') + 1));
  }
  return std::string{"OpenSSL "} + OpenSSL_version(OPENSSL_VERSION_STRING) + " on " + processor;
}

}  // namespace bench
