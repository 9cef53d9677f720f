#include "sim/accelerator/joined_accelerator.h"

#include <cstring>
#include <string_view>

#include "driver/pkcore.h"
#include "driver/pkcore_registers.h"
#include "sim/base/registry.h"
#include "sim/base/status.h"
#include "sim/model/model.h"

namespace sim {

namespace {

constexpr auto core_model = "accelerator_core";

std::string port_model(int field) { return "binary_port_" + std::to_string(field); }

std::string joined_name(Profile profile, int field) {
  return "accelerator_" + name(profile) + (field == 0 ? "" : "_" + std::to_string(field));
}

std::unique_ptr<Rtl> make(const std::string& model, VerilatedContext& context) {
  for (const RtlMaker& maker : registry<RtlMaker>()) {
    if (maker.name == model) return maker.make(context);
  }
  return nullptr;
}

const Port& port(const Rtl& rtl, const std::string& name) {
  for (const Port& candidate : rtl.ports) {
    if (name == candidate.name) return candidate;
  }
  throw std::logic_error{"a part of the accelerator has no port " + name};
}

uint8_t* bit(const Rtl& rtl, const std::string& name) {
  return static_cast<uint8_t*>(port(rtl, name).data);
}

size_t size(const Port& port) { return port.words * port.word_size; }

void set_all_low(const Rtl& rtl) {
  for (const Port& port : rtl.ports) std::memset(port.data, 0, size(port));
}

class Wires {
 public:
  void add(const Port& to, const Port& from) {
    if (size(to) != size(from)) throw std::logic_error{std::string{"cannot wire up "} + to.name};
    wires_.push_back({to.data, from.data, size(to)});
  }
  void carry() const {
    for (const auto& [to, from, bytes] : wires_) {
      if (bytes == 1) {
        *static_cast<uint8_t*>(to) = *static_cast<const uint8_t*>(from);
      } else {
        std::memcpy(to, from, bytes);
      }
    }
  }

 private:
  struct Wire {
    void* to;
    const void* from;
    size_t bytes;
  };
  std::vector<Wire> wires_;
};

struct Part {
  std::unique_ptr<Rtl> rtl;
  uint8_t* clk = nullptr;
  Wires inputs, outputs;
  std::function<bool()> needs_clock;
  bool clocked = false;
};

using Names = std::initializer_list<const char*>;
using Pairs = std::initializer_list<std::pair<const char*, const char*>>;

class JoinedAccelerator : public Rtl {
 public:
  JoinedAccelerator(VerilatedContext& context, Profile profile, int field)
      : context_{context}, core_{make(core_model, context)} {
    set_all_low(*core_);
    clk_ = bit(*core_, "clk");
    for (const Port& pin : core_->ports) {
      const std::string_view name = pin.name;
      if (name.starts_with("s_axi_") || name == "clk" || name == "rst" || name == "irq") {
        ports.push_back(pin);
      }
    }
    parts_.reserve(5);  // so that pointers to them stay valid
    add_montgomery("montgomery_" + name(profile));
    if (field != 0) add_binary_engines(profile, field);
    std::memcpy(port(*core_, "capabilities").data, &capabilities_, sizeof capabilities_);
  }

  // Every part's outputs come from its registers, so all can sample first and then all be clocked.
  void eval() override {
    const bool rises = *clk_ != 0 && !was_high_;
    was_high_ = *clk_ != 0;
    if (!rises) {
      core_->eval();
      return;
    }
    for (Part& part : parts_) {
      part.clocked = part.needs_clock();
      if (part.clocked) part.inputs.carry();
    }
    core_->eval();
    for (Part& part : parts_) {
      if (!part.clocked) continue;
      for (const uint8_t level : {0, 1}) {
        *part.clk = level;
        part.rtl->eval();
      }
      part.outputs.carry();
    }
  }

  void trace(VerilatedVcdC& wave) override { core_->trace(wave); }

 private:
  Part* add(const std::string& model) {
    auto rtl = make(model, context_);
    if (!rtl) return nullptr;
    set_all_low(*rtl);
    rtl->eval();
    Part& part = parts_.emplace_back();
    part.clk = bit(*rtl, "clk");
    part.rtl = std::move(rtl);
    return &part;
  }

  void from_core(Part& part, const std::string& prefix, Names names) {
    for (const char* name : names) {
      part.inputs.add(port(*part.rtl, name), port(*core_, prefix + name));
    }
  }

  void to_core(Part& part, const std::string& prefix, Names names) {
    for (const char* name : names) {
      part.outputs.add(port(*core_, prefix + name), port(*part.rtl, name));
    }
  }

  Part* add_engine(const std::string& model, const std::string& prefix, unsigned capability) {
    Part* engine = add(model);
    if (engine == nullptr) return nullptr;
    capabilities_ |= 1U << capability;
    engine->inputs.add(port(*engine->rtl, "rst"), port(*core_, "engine_rst"));
    from_core(*engine, "", {"rsp_ready"});
    from_core(*engine, prefix, {"req_valid"});
    to_core(*engine, prefix, {"req_ready", "rsp_valid", "rsp_infinity"});
    return engine;
  }

  void add_montgomery(const std::string& model) {
    Part* engine = add_engine(model, "montgomery_", PK_CAPABILITIES_MONTGOMERY);
    if (engine == nullptr) return;
    capabilities_ |= PK_MAX_BYTES << PK_CAPABILITIES_MAX_BYTES;
    from_core(*engine, "", {"wr_slot", "wr_index", "wr_data", "rd_slot", "rd_index"});
    from_core(*engine, "montgomery_",
              {"wr_enable", "req_op", "req_mod_bytes", "req_exp_bytes", "req_prime_bytes"});
    to_core(*engine, "montgomery_", {"rd_data", "rsp_status", "rsp_r_bits"});
    engine->needs_clock =
        [reset = bit(*core_, "engine_rst"), write = bit(*core_, "montgomery_wr_enable"),
         request = bit(*core_, "montgomery_req_valid"), idle = bit(*engine->rtl, "req_ready")] {
          return *idle == 0 || (*reset | *write | *request) != 0;
        };
  }

  Part* add_binary_engine(const std::string& model, const std::string& prefix, unsigned capability,
                          Part& wide, Pairs operands) {
    Part* engine = add_engine(model, prefix, capability);
    if (engine == nullptr) return nullptr;
    for (const auto& [to, from] : operands) {
      engine->inputs.add(port(*engine->rtl, to), port(*wide.rtl, from));
    }
    for (const char* name : {"rsp_x", "rsp_y"}) {
      wide.inputs.add(port(*wide.rtl, prefix + name), port(*engine->rtl, name));
    }
    engine->needs_clock = [reset = bit(*core_, "engine_rst"), take = bit(*core_, "rsp_ready"),
                           request = bit(*core_, prefix + "req_valid"),
                           idle = bit(*engine->rtl, "req_ready"),
                           holds = bit(*engine->rtl, "rsp_valid")] {
      return (*reset | *request) != 0 || (*holds != 0 ? *take != 0 : *idle == 0);
    };
    return engine;
  }

  void add_binary_engines(Profile profile, int field) {
    const std::string m = std::to_string(field);
    Part& wide = *add(port_model(field));
    from_core(wide, "", {"wr_slot", "wr_index", "wr_data", "rd_slot", "rd_index"});
    from_core(wide, "port_", {"for_ladder", "for_koblitz", "clear", "wr_enable"});
    to_core(wide, "port_", {"too_wide", "rd_data"});
    wide.needs_clock = [clear = bit(*core_, "port_clear"), write = bit(*core_, "port_wr_enable"),
                        ladder = bit(*core_, "ladder_rsp_valid"),
                        koblitz = bit(*core_, "koblitz_rsp_valid"),
                        adder = bit(*core_, "adder_rsp_valid")] {
      return (*clear | *write | *ladder | *koblitz | *adder) != 0;
    };
    capabilities_ |= field << PK_CAPABILITIES_FIELD;

    Part* ladder = add_binary_engine("ladder_" + name(profile) + "_" + m, "ladder_",
                                     PK_CAPABILITIES_LADDER, wide,
                                     {{"req_k", "secret_k"},
                                      {"req_x", "px"},
                                      {"req_y", "py"},
                                      {"req_a", "a_or_l"},
                                      {"req_b", "b_or_qx"}});
    Part* koblitz =
        add_binary_engine("koblitz_fast_" + m, "koblitz_", PK_CAPABILITIES_KOBLITZ, wide,
                          {{"req_k", "k"},
                           {"req_l", "a_or_l"},
                           {"req_px", "px"},
                           {"req_py", "py"},
                           {"req_qx", "b_or_qx"},
                           {"req_qy", "qy"}});
    Part* adder = add_binary_engine("point_adder_" + m, "adder_", PK_CAPABILITIES_ADDER, wide,
                                    {{"req_x1", "px"},
                                     {"req_y1", "py"},
                                     {"req_x2", "b_or_qx"},
                                     {"req_y2", "qy"},
                                     {"req_a", "a_or_l"}});
    if (ladder != nullptr) to_core(*ladder, "ladder_", {"rsp_status"});
    if (koblitz != nullptr) to_core(*koblitz, "koblitz_", {"rsp_status"});
    if (adder != nullptr) from_core(*adder, "adder_", {"req_infinity1", "req_infinity2"});
  }

  VerilatedContext& context_;
  std::unique_ptr<Rtl> core_;
  std::vector<Part> parts_;
  uint8_t* clk_ = nullptr;
  bool was_high_ = false;
  uint32_t capabilities_ = 0;
};

[[maybe_unused]] const bool registered = [] {
  for (const Profile profile : {Profile::fast, Profile::lean}) {
    for (const int field : {0, 163, 233, 283, 409, 571}) {
      registry<RtlMaker>().push_back({joined_name(profile, field), [=](VerilatedContext& context) {
                                        joined_accelerator(profile, field);
                                        return std::make_unique<JoinedAccelerator>(context, profile,
                                                                                   field);
                                      }});
    }
  }
  return true;
}();

}  // namespace

std::string joined_accelerator(Profile profile, int field) {
  std::string model = joined_name(profile, field);
  if (!Model::exists(model) || !Model::exists(core_model) ||
      (field != 0 && !Model::exists(port_model(field)))) {
    throw Error{Status::unsupported,
                "this build has no " + name(profile) + " accelerator" +
                    (field == 0 ? "" : " for GF(2^" + std::to_string(field) + ")")};
  }
  return model;
}

}  // namespace sim
