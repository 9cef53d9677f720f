#include "synth/bench/openssl_time.h"

#include <openssl/crypto.h>

#include <algorithm>
#include <ctime>
#include <fstream>
#include <functional>
#include <limits>

#include "sim/base/curve.h"
#include "sim/base/text.h"
#include "sim/openssl/curve.h"
#include "sim/openssl/key.h"

namespace bench {
namespace {

namespace openssl = sim::openssl;

double least_microseconds(const std::function<void()>& work) {
  double least = std::numeric_limits<double>::max();
  for (int run = 0; run < 20; ++run) {
    const std::clock_t start = std::clock();
    work();
    least = std::min(least, 1e6 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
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

}  // namespace

std::optional<double> openssl_microseconds(const std::string& operation) {
  const std::string subject = operation.substr(0, operation.find(' '));
  const std::string verb = operation.substr(subject.size());
  if (subject.starts_with("RSA-") && verb == " private") {
    const auto key = openssl::Key::rsa(std::stoi(subject.substr(4)));
    return least_microseconds([&] { key.rsa_signature("sha256", ""); });
  }
  const golden::Curve* curve = sim::find_curve(subject);
  if (curve == nullptr || !openssl::has_curve(*curve) || (verb != " k·P" && verb != " k·P + l·Q"))
    return {};
  return point_microseconds(*curve, verb != " k·P");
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
