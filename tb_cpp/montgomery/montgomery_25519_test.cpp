// X25519 and the steps of Ed25519, at the Montgomery engine's own ports.
#include <set>

#include "golden/ed25519.h"
#include "tb_cpp/montgomery/montgomery_support.h"
#include "tb_cpp/support/key_support.h"
#include "tb_cpp/support/rfc_vectors.h"

using golden::Int;
using golden::power_of_two;
using golden::to_little_endian;
using sim::Montgomery;
using sim::Status;
using tb::gives;
using tb::random_string;
using Operation = Montgomery::Operation;
using Slot = Montgomery::Slot;
namespace edwards = golden::edwards25519;

namespace {

// All 0, all 1, and one at random.
std::vector<std::string> extremes(int bytes) {
  return {std::string(bytes, '\0'), std::string(bytes, '\xff'), random_string(bytes)};
}

// Each call must give the reference's answer, and returns its cycles.
class Checked {
 public:
  explicit Checked(const tb::MontgomeryBuild& build) : engine{build.power_up()} {}

  Montgomery::Response run(Operation operation, const std::map<Slot, std::string>& strings) {
    return engine.run(Montgomery::request_25519(operation, strings));
  }

  uint64_t exchange(const std::string& k, const std::string& u) {
    return gives(run(Operation::x25519, {{Slot::k, k}, {Slot::point, u}}), golden::x25519(k, u));
  }
  uint64_t base(const std::string& k) {
    return gives(run(Operation::x25519_base, {{Slot::k, k}}), golden::x25519_base(k));
  }
  uint64_t public_key(const std::string& a) {
    return gives(run(Operation::ed25519_public, {{Slot::private_key, a}}),
                 golden::ed25519_public_point(a));
  }
  uint64_t commit(const std::string& a, const std::string& nonce) {
    const auto response =
        run(Operation::ed25519_commit, {{Slot::private_key, a}, {Slot::nonce, nonce}});
    REQUIRE(to_little_endian(response.result_y) == golden::ed25519_public_point(a));
    return gives(response, golden::ed25519_commitment(nonce));
  }
  Montgomery::Response respond(const std::string& a, const std::string& nonce,
                               const std::string& again, const std::string& challenge) {
    return run(Operation::ed25519_respond, {{Slot::private_key, a},
                                            {Slot::nonce, nonce},
                                            {Slot::second_pass, again},
                                            {Slot::digest, challenge}});
  }
  Montgomery::Response verify(const std::string& key, const std::string& challenge,
                              const std::string& r, const std::string& s) {
    auto response = run(
        Operation::ed25519_verify,
        {{Slot::point, key}, {Slot::digest, challenge}, {Slot::given_r, r}, {Slot::given_s, s}});
    REQUIRE((response.status == Status::ok) == golden::ed25519_check(key, challenge, r + s));
    return response;
  }
  uint64_t verify_any() {
    const auto a = random_string(32), nonce = random_string(64), challenge = random_string(64);
    const auto response =
        verify(golden::ed25519_public_point(a), challenge, golden::ed25519_commitment(nonce),
               golden::ed25519_response(a, nonce, challenge));
    REQUIRE(response.status == Status::ok);
    return response.cycles.value();
  }
  uint64_t ecdsa(const std::string& name) {
    const auto& curve = golden::prime_curve(name);
    return tb::check_signature(engine, curve, tb::random_secret(curve), tb::random_secret(curve), 1)
        .cycles.value();
  }

  Montgomery engine;
};

tb::MontgomeryBuild fast_or_lean() { return GENERATE(tb::montgomery_fast, tb::montgomery_lean); }

}  // namespace

TEST_CASE("the Montgomery engine's X25519 is right for any strings, in the same cycles") {
  Checked checked{fast_or_lean()};
  const auto rfc = tb::x25519_vectors();
  const uint64_t cycles = checked.exchange(rfc[0].k, rfc[0].u);
  CHECK(checked.exchange(rfc[1].k, rfc[1].u) == cycles);
  for (const auto& k : extremes(32)) CHECK(checked.exchange(k, random_string(32)) == cycles);

  // Of low order, on the twist, not reduced, and with bit 255.
  const Int& p = edwards::p();
  const Int order_8 = golden::from_little_endian(tb::low_order_u()[1]);
  for (const Int& u : std::vector<Int>{0, 1, 2, order_8, p - 1, p, p + 9, power_of_two(256) - 1,
                                       tb::patterned(256)}) {
    CAPTURE(u);
    CHECK(checked.exchange(random_string(32), to_little_endian(u)) == cycles);
  }
}

TEST_CASE("the Montgomery engine makes X25519's and Ed25519's keys and signs, in the same cycles") {
  Checked checked{fast_or_lean()};
  const uint64_t first = checked.base(random_string(32)), base = checked.base(random_string(32));
  CHECK(base < first / 4);
  const uint64_t new_key = checked.public_key(random_string(32));
  std::set<uint64_t> commits, responses;
  for (const auto& a : extremes(32)) {
    CHECK(checked.base(a) == base);
    commits.insert(checked.public_key(a));
    CHECK(checked.public_key(a) < new_key / 4);
  }
  CHECK(commits.size() == 1);

  commits.clear();
  auto hashes = extremes(64);
  hashes.push_back(to_little_endian(edwards::order(), 64));
  for (const auto& a : extremes(32)) {
    checked.commit(a, random_string(64));  // which derives this key's A, and not the last one's
    for (const auto& nonce : hashes) {
      const auto& challenge = hashes[tb::random_int(0, 3)];
      commits.insert(checked.commit(a, nonce));
      responses.insert(gives(checked.respond(a, nonce, nonce, challenge),
                             golden::ed25519_response(a, nonce, challenge)));
    }
  }
  CHECK(commits.size() == 1);
  CHECK(responses.size() == 1);
}

TEST_CASE("the Montgomery engine gives no S if the two passes' hashes differ in any bit") {
  Checked checked{fast_or_lean()};
  const auto a = random_string(32), nonce = random_string(64), challenge = random_string(64);
  const Int earlier = checked.respond(a, nonce, nonce, random_string(64)).result;
  for (int bit = 0; bit < 512; bit += tb::random_int(1, 9)) {
    const auto other = to_little_endian(golden::from_little_endian(nonce) ^ power_of_two(bit), 64);
    REQUIRE(checked.respond(a, nonce, other, challenge).rejected);
  }
  CHECK(checked.engine.read_result(32) == earlier);
}

TEST_CASE("the Montgomery engine verifies Ed25519 strictly, with the comb and without") {
  Checked checked{fast_or_lean()};
  const uint64_t without_comb = checked.verify_any();
  const auto a = random_string(32), nonce = random_string(64), challenge = random_string(64);
  checked.public_key(a);
  CHECK(checked.verify_any() < without_comb);

  const auto key = golden::ed25519_public_point(a), r = golden::ed25519_commitment(nonce);
  const auto s = golden::ed25519_response(a, nonce, challenge);
  const auto plus = [](const std::string& bytes, const Int& more) {
    return to_little_endian((golden::from_little_endian(bytes) + more) % power_of_two(256));
  };
  CHECK(checked.verify(key, challenge, r, plus(s, edwards::order())).rejected);
  CHECK(checked.verify(key, challenge, plus(r, power_of_two(255)), s).rejected);
  CHECK(checked.verify(plus(key, power_of_two(255)), challenge, r, s).rejected);

  // R is the neutral point, and k is 0.
  const std::string zero(64, '\0');
  CHECK(checked.verify(key, zero, to_little_endian(1), to_little_endian(0)).status == Status::ok);
  CHECK(
      checked.verify(key, zero, to_little_endian(edwards::p() + 1), to_little_endian(0)).rejected);
}

TEST_CASE("the Montgomery engine takes only Ed25519 keys of the order L") {
  const auto build = fast_or_lean();
  Checked checked{build};
  const Int sign = power_of_two(255);
  const golden::Point good = edwards::multiply(tb::random_bits(250), edwards::base());
  std::vector<std::string> keys;
  for (const Int& y :
       std::vector<Int>{edwards::p(), sign - 1, sign + 1, sign + edwards::p() - 1, 2}) {
    keys.push_back(to_little_endian(y));
  }
  const golden::Point eighth = tb::point_of_order_eight();
  for (int i = 0; i < (build.model == tb::montgomery_lean.model ? 2 : 8); ++i) {
    const golden::Point point = edwards::multiply(i, eighth);
    keys.push_back(edwards::encode(point));
    keys.push_back(edwards::encode(edwards::add(good, point)));
  }

  using enum golden::Ed25519Key;
  const std::map<golden::Ed25519Key, Status> verdicts{{valid, Status::ok},
                                                      {out_of_range, Status::out_of_range},
                                                      {not_on_curve, Status::not_on_curve},
                                                      {not_in_subgroup, Status::not_in_subgroup}};
  std::set<Status> seen;
  for (const auto& key : keys) {
    CAPTURE(golden::from_little_endian(key));
    const Status status = checked.run(Operation::ed25519_validate, {{Slot::point, key}}).status;
    CHECK(status == verdicts.at(golden::ed25519_validate(key)));
    seen.insert(status);
  }
  CHECK(seen.size() == verdicts.size());

  // This signature satisfies the equation.
  const auto neutral = edwards::encode(edwards::neutral());
  CHECK(checked.verify(neutral, random_string(64), neutral, to_little_endian(0)).status ==
        Status::not_in_subgroup);
}

TEST_CASE("P-256, X25519, Ed25519 and RSA leave one another's contexts alone") {
  Checked checked{fast_or_lean()};
  const auto a = random_string(32);
  const golden::RsaKey key = tb::random_rsa_key(300, 300);
  const auto round = [&] {
    return std::vector{checked.ecdsa("P-256"), checked.commit(a, random_string(64)),
                       checked.engine.rsa_private(2, key).cycles.value(), checked.base(a)};
  };
  const auto first = round(), second = round();
  checked.exchange(a, random_string(32));
  checked.verify_any();
  CHECK(round() == second);
  CHECK(checked.ecdsa("P-256") == second[0]);
  CHECK(checked.commit(a, random_string(64)) == second[1]);
  CHECK(checked.commit(a, random_string(64)) == second[1]);
  for (int i = 0; i < 3; ++i) CHECK(second[i] < first[i]);
}

TEST_CASE("where two combs do not fit, each is built again in its turn") {
  using Row = std::pair<tb::MontgomeryBuild, std::string>;
  const auto [build, curve] =
      GENERATE(Row{tb::montgomery_fast, "P-384"}, Row{tb::montgomery_curves, "P-256"});
  Checked checked{build};
  for (int round = 0; round < 2; ++round) {
    checked.ecdsa(curve);
    checked.base(random_string(32));
  }
}

TEST_CASE("a reset leaves no half of an Ed25519 key or comb in use") {
  Checked checked{tb::montgomery_fast};
  const auto a = random_string(32), other = random_string(32);
  const auto request =
      Montgomery::request_25519(Operation::ed25519_public, {{Slot::private_key, other}});
  const int whole = static_cast<int>(checked.public_key(a));
  for (const int cut : {200, 1500, whole / 2, whole - 3000}) {
    if (cut > 1500) checked.engine.model().reset();
    checked.engine.start(request);
    for (int i = 0; i < cut; ++i) checked.engine.model().tick();
    checked.engine.model().reset();
    checked.commit(cut == 200 ? other : a, random_string(64));
  }
}

TEST_CASE("Curve25519 needs neither the comb nor the inverter, nor a word of any one length") {
  Checked checked{tb::montgomery_plain};
  const auto a = random_string(32);
  checked.exchange(a, random_string(32));
  checked.commit(a, random_string(64));
  checked.verify_any();
}

TEST_CASE("the Montgomery engine refuses Curve25519 at another length, or where it has no room") {
  auto fast = tb::montgomery_fast.power_up(), tiny = tb::montgomery_tiny.power_up();
  for (const int code : {16, 17, 18, 24, 25, 29, 30}) {
    const auto operation = static_cast<Operation>(code);
    for (const int bytes : {0, 31, 33})
      CHECK(fast.run({operation, bytes}).status == Status::out_of_range);
    CHECK(tiny.run({operation, 32}).status == Status::unsupported);
  }
}
