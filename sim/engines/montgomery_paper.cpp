#include "sim/engines/montgomery_paper.h"

#include <algorithm>
#include <array>

#include "golden/modular.h"
#include "sim/model/handshake.h"

namespace sim {

using golden::bit_length;
using golden::Int;

std::string MontgomeryPaper::model_name(int words) {
  return "montgomery_paper_" + std::to_string(words);
}

MontgomeryPaper::MontgomeryPaper(const std::string& model_name, const Setup& setup)
    : model_{model_name, setup},
      word_bits_{model_["req_m_prime"].width()},
      r_bits_{model_["req_m"].width()} {
  model_.reset();
}

// An even modulus has no constants. It goes to the array without them, to be refused there.
MontgomeryPaper::Request MontgomeryPaper::product_request(const Int& a, const Int& b,
                                                          const Int& m) const {
  Request request{.a = a, .b = b, .m = m};
  if (golden::bit(m, 0)) request.m_prime = golden::montgomery_factor(m, word_bits_);
  return request;
}

MontgomeryPaper::Request MontgomeryPaper::power_request(const Int& base, const Int& exponent,
                                                        const Int& m, int exponent_bits) const {
  Request request = product_request(base, 0, m);
  request.power = true;
  request.exponent = exponent;
  request.exponent_bits = exponent_bits;
  if (golden::bit(m, 0)) {
    request.r_mod_m = golden::power_of_two(r_bits_) % m;
    request.r2_mod_m = golden::power_of_two(2 * r_bits_) % m;
  }
  return request;
}

bool MontgomeryPaper::offer(const Request& request) {
  const auto drive = [&](const char* port, const Int& value) {
    const Pin pin = model_[port];
    if (pin.fits(value)) pin.set(value);
    return pin.fits(value);
  };
  return drive("req_power", request.power ? 1 : 0) && drive("req_a", request.a) &&
         drive("req_b", request.b) && drive("req_exponent", request.exponent) &&
         drive("req_exponent_bits", request.exponent_bits) && drive("req_m", request.m) &&
         drive("req_m_prime", request.m_prime) && drive("req_r_mod_m", request.r_mod_m) &&
         drive("req_r2_mod_m", request.r2_mod_m);
}

ModularReply MontgomeryPaper::run(const Request& request) {
  if (!offer(request)) return {Status::out_of_range};
  send_request(model_);

  ModularReply reply{.r_bits = r_bits_};
  const Pin valid = model_["rsp_valid"], start = model_["product_start"];
  const uint64_t limit = (2 * request.exponent_bits.get_ui() + 4) * 4 * (words() + 1);
  uint64_t cycle = 1, last_start = 0;
  for (; !valid.high(); ++cycle) {
    if (cycle == limit) throw std::runtime_error{"the systolic array gave no answer"};
    if (start.high()) {
      if (last_start != 0)
        reply.interval = std::max(reply.interval.value_or(0), cycle - last_start);
      last_start = cycle;
    }
    model_.tick();
  }
  reply.cycles = cycle;
  reply.status = response_status(model_);
  reply.value = model_["rsp_result"].get();
  accept_response(model_);
  return reply;
}

namespace {

class PaperEngine : public ModularEngine {
 public:
  explicit PaperEngine(Setup setup) : setup_{std::move(setup)} {}

  bool takes_unreduced_operands() const override { return true; }

  void close_wave() override {
    if (array_) array_->model().close_wave();
  }

 private:
  // The published sizes, and those one word longer that full-length moduli need, since R > 4m.
  static constexpr std::array sizes{32, 33, 64, 65, 128, 129, 257};
  static constexpr int word_bits = 16;
  static_assert(sizes.back() * word_bits - 2 >= max_modular_bits);

  MontgomeryPaper& array_for(const Int& m) {
    const int words = *std::find_if(sizes.begin(), sizes.end(), [&](int size) {
      return size * word_bits - 2 >= bit_length(m);
    });
    if (!array_ || array_->words() != words) {
      array_ = std::make_unique<MontgomeryPaper>(MontgomeryPaper::model_name(words), setup_);
    }
    return *array_;
  }

  // A lone product has no interval, so a power with a one-bit exponent follows it to measure that.
  ModularReply run_product(const Int& a, const Int& b, const Int& m) override {
    MontgomeryPaper& array = array_for(m);
    ModularReply reply = array.product(a, b, m);
    if (reply.status == Status::ok) reply.interval = array.power(1, 1, m, 1).interval;
    return reply;
  }

  ModularReply run_power(const Int& base, const Int& exponent, const Int& m,
                         int exponent_bits) override {
    return array_for(m).power(base, exponent, m, exponent_bits);
  }

  ModularReply run_public_power(const Int& base, const Int& exponent, const Int& m) override {
    return run_power(base, exponent, m, bit_length(exponent));
  }

  // The array cannot reduce or recombine, so this is the plain power by d.
  ModularReply run_rsa_private(const Int& input, const golden::RsaKey& key) override {
    ModularReply reply = power(input, key.d, key.n);
    if (reply.status != Status::ok) return reply;
    const ModularReply check = public_power(reply.value, key.e, key.n);
    *reply.cycles += *check.cycles;
    if (check.status == Status::ok && check.value == input) return reply;
    return {.status = Status::bad_input, .cycles = reply.cycles};
  }

  Setup setup_;
  std::unique_ptr<MontgomeryPaper> array_;
};

}  // namespace

std::unique_ptr<ModularEngine> paper_arrays(const Setup& setup) {
  return std::make_unique<PaperEngine>(setup);
}

}  // namespace sim
