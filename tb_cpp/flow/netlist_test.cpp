// The engines after Yosys has mapped them to Xilinx cells, against the reference and their RTL.
// mk/evidence.mk says which are linked in: small ones in `make test`, and real ones in
// `make netlists`.
#include "golden/ed25519.h"
#include "golden/modular.h"
#include "sim/base/files.h"
#include "sim/engines/montgomery.h"
#include "sim/engines/montgomery_paper.h"
#include "sim/model/handshake.h"
#include "tb_cpp/montgomery/montgomery_support.h"
#include "tb_cpp/sha2/sha2_support.h"
#include "tb_cpp/support/key_support.h"
#include "tb_cpp/support/known_answers.h"
#include "tb_cpp/support/modular_support.h"

using golden::Int;
using sim::Status;

namespace {

const std::string suffix = "_netlist";

// The DSPs' signedness and widths are where a netlist would part from its RTL, so the operands
// favour long runs of ones.
Int dense_bits(int bits) { return tb::random_bits(bits) | tb::random_bits(bits); }

// Moduli of the longest length, the largest of them first, and then some of any length.
std::vector<Int> moduli(int bits, int count) {
  std::vector<Int> all{golden::power_of_two(bits) - 1, golden::power_of_two(bits - 1) + 1, 3};
  for (int i = 0; i < count; ++i) {
    all.emplace_back(tb::random_modulus(bits) | dense_bits(bits));
    all.push_back(tb::random_modulus(tb::random_int(2, bits)));
  }
  return all;
}

void check_same(const sim::ModularReply& netlist, const sim::ModularReply& rtl, Status status) {
  REQUIRE(rtl.status == status);
  REQUIRE(netlist.status == status);
  REQUIRE(netlist.value == rtl.value);
  REQUIRE(netlist.cycles == rtl.cycles);
}

void check_paper_array(const std::string& model) {
  sim::MontgomeryPaper rtl{model}, netlist{model + suffix};
  const int bits = rtl.r_bits() - 2;
  for (const Int& m : moduli(bits, 150 / rtl.words())) {
    const Int a = dense_bits(bits + 1) % (2 * m), b = tb::random_below(2 * m);
    const Int e = tb::random_bits(6);
    CAPTURE(m, a, b, e);
    check_same(netlist.product(a, b, m), rtl.product(a, b, m), Status::ok);
    check_same(netlist.product(2 * m - 1, a, m), rtl.product(2 * m - 1, a, m), Status::ok);
    check_same(netlist.product(a, 2 * m, m), rtl.product(a, 2 * m, m), Status::out_of_range);

    const auto power = netlist.power(a % m, e, m, 6);
    check_same(power, rtl.power(a % m, e, m, 6), Status::ok);
    CHECK(power.value == golden::modular_power(a, e, m));
  }
}

void check_montgomery(const std::string& model, int bits) {
  sim::Montgomery rtl{model, {}}, netlist{model + suffix, {}};
  for (const Int& m : moduli(bits, 720 / bits)) {
    const Int a = dense_bits(bits) % m, b = tb::random_below(m);
    CAPTURE(m, a, b);
    const auto product = netlist.product(a, b, m);
    check_same(product, rtl.product(a, b, m), Status::ok);
    CHECK(product.value == golden::montgomery_product(a, b, m, product.r_bits));
    check_same(netlist.product(m - 1, m - 1, m), rtl.product(m - 1, m - 1, m), Status::ok);
    check_same(netlist.subtract(b, a, m), rtl.subtract(b, a, m), Status::ok);
  }

  // Hundreds of products in a row, with squares, reductions and recombination among them.
  golden::RsaKey key = tb::random_rsa_key(60, 60);
  const Int input = tb::random_below(key.n);
  const auto signature = netlist.rsa_private(input, key);
  check_same(signature, rtl.rsa_private(input, key), Status::ok);
  CHECK(golden::modular_power(signature.value, key.e, key.n) == input);
  key.dp ^= 2;
  check_same(netlist.rsa_private(input, key), rtl.rsa_private(input, key), Status::bad_input);

  // The inverter, the buckets and the comb; and on `fast` the fold.
  const golden::PrimeCurve curve = model == "montgomery_fast"
                                       ? golden::prime_curve("P-256")
                                       : tb::curve_with_generator(23, 1, 4, 29);
  const Int d = tb::random_secret(curve), k = curve.order - 2;
  const auto point = netlist.multiply(curve, d, curve.generator);
  CHECK(point.point == curve.multiply(d, curve.generator));
  CHECK(point.cycles == rtl.multiply(curve, d, curve.generator).cycles);
  CHECK(tb::check_signature(netlist, curve, d, k, 9).cycles == rtl.sign(curve, d, k, 9).cycles);
  if (bits < 256) return;

  // The constants, the masks, the crossed writes and the second comb; and the fold's other prime.
  using enum sim::Montgomery::Operation;
  using Slot = sim::Montgomery::Slot;
  const auto string = [](int bytes) {
    return golden::to_little_endian(dense_bits(8 * bytes), bytes);
  };
  const auto check = [&](sim::Montgomery::Operation operation,
                         const std::map<Slot, std::string>& strings, const std::string& result) {
    const auto request = sim::Montgomery::request_25519(operation, strings);
    const auto response = netlist.run(request);
    CHECK(response.status == Status::ok);
    CHECK(response.result == golden::from_little_endian(result));
    CHECK(response.cycles == rtl.run(request).cycles);
  };
  const auto a = string(32), u = string(32), nonce = string(64), hash = string(64);
  const auto r = golden::ed25519_commitment(nonce), s = golden::ed25519_response(a, nonce, hash);
  check(x25519, {{Slot::k, a}, {Slot::point, u}}, golden::x25519(a, u));
  check(ed25519_commit, {{Slot::private_key, a}, {Slot::nonce, nonce}}, r);
  check(ed25519_respond, {{Slot::second_pass, nonce}, {Slot::digest, hash}}, s);
  check(ed25519_verify,
        {{Slot::point, golden::ed25519_public_point(a)}, {Slot::given_r, r}, {Slot::given_s, s}},
        "");
}

void check_sha2(const std::string& model) {
  sim::Sha2 rtl{model, {}}, netlist{model + suffix, {}};
  for (const int bits : {224, 512}) {
    for (const auto& [request, result] : tb::sha2_cases(bits)) {
      CAPTURE(request.op);
      const auto got = netlist.run(request), expected = rtl.run(request);
      CHECK(got.result.starts_with(result));
      CHECK(got.result == expected.result);
      CHECK(got.cycles == expected.cycles);
    }
  }
}

// Returns the cycles.
uint64_t check_answer(sim::Model& model, const tb::KnownAnswer& answer) {
  for (const auto& [pin, value] : answer.request) model[pin].set(value);
  sim::send_request(model);
  const uint64_t cycles = sim::await_response(model, 1'000'000);
  tb::Pins response;
  for (const auto& expected : answer.response)
    response[expected.first] = model[expected.first].get();
  CHECK(response == answer.response);
  sim::accept_response(model);
  return cycles;
}

// The model's name ends in its field's degree.
void check_points(const std::string& model, tb::KnownAnswer (*make_answer)(int)) {
  const int m = std::stoi(model.substr(model.rfind('_') + 1));
  sim::Model rtl{model}, netlist{model + suffix};
  rtl.reset();
  netlist.reset();
  for (int i = 0; i < (m < 32 ? 200 : 2); ++i) {
    auto answer = make_answer(m);
    CAPTURE(answer.request);
    CHECK(check_answer(netlist, answer) == check_answer(rtl, answer));

    if (i % 10 == 0 && answer.request.contains("req_k")) {
      answer.request["req_k"] += golden::power_of_two(m);
      answer.response = tb::point_pins({0, 0});
      answer.response["rsp_status"] = static_cast<int>(Status::out_of_range);
      CHECK(check_answer(netlist, answer) == check_answer(rtl, answer));
    }
  }
}

// The models that have a netlist in this program.
std::vector<std::string> synthesized() {
  std::vector<std::string> models;
  for (const auto& name : sim::Model::names()) {
    if (name.ends_with(suffix)) models.push_back(name.substr(0, name.size() - suffix.size()));
  }
  return models;
}

}  // namespace

TEST_CASE("Yosys maps each engine to the DSPs that it was designed for") {
  const std::map<std::string, int> dsps{{"montgomery_paper_3", 5},
                                        {"montgomery_paper_33", 35},
                                        {"montgomery_2x24", 6},
                                        {"montgomery_lean", 18},
                                        {"montgomery_fast", 120}};
  for (const auto& model : synthesized()) {
    CAPTURE(model);
    CHECK(std::stoi(sim::read_file("build/netlists/" + model + ".dsps")) ==
          (dsps.contains(model) ? dsps.at(model) : 0));
  }
}

TEST_CASE("each netlist gives the reference's results, in the cycles of its RTL") {
  for (const auto& model : synthesized()) {
    DYNAMIC_SECTION(model) {
      if (model.starts_with("ladder_")) {
        check_points(model, tb::ladder_answer);
      } else if (model.starts_with("koblitz_")) {
        check_points(model, tb::koblitz_answer);
      } else if (model.starts_with("point_adder_")) {
        check_points(model, tb::point_adder_answer);
      } else if (model == "sha2_fast") {
        check_sha2(model);
      } else if (model == "montgomery_fold") {
        sim::Model netlist{model + suffix};
        tb::check_fold(netlist, 2000);
      } else if (model.starts_with("montgomery_paper_")) {
        check_paper_array(model);
      } else {
        check_montgomery(model, model == "montgomery_2x24" ? 120 : 1024);
      }
    }
  }
}
