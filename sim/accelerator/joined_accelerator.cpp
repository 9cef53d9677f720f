#include "sim/accelerator/joined_accelerator.h"

#include <set>

#include "driver/pkcore.h"
#include "driver/pkcore_registers.h"
#include "sim/accelerator/wiring.h"
#include "sim/base/registry.h"
#include "sim/base/status.h"
#include "sim/engines/koblitz.h"
#include "sim/engines/ladder.h"
#include "sim/engines/montgomery.h"
#include "sim/engines/point_adder.h"
#include "sim/model/model.h"

namespace sim {

namespace {

constexpr auto shell_model = "accelerator_core", vault_model = "vault_core";

// The lanes of the word ports, as pk_accelerator_core numbers them.
enum WordPort { montgomery_port, binary_port, hash_port };

constexpr int hash_lane = 4;

// The shell's pins that have a lane for each word port, and those that a part drives.
const std::set<std::string_view> word_port_pins{"wr_enable", "too_wide", "rd_data"};
const std::set<std::string_view> outer_pins{
    "clk", "rst", "irq", "device_secret", "entropy_valid", "entropy_ready", "entropy_data"};
const std::set<std::string_view> answers{"req_ready",  "rsp_valid", "rsp_status", "rsp_infinity",
                                         "rsp_r_bits", "too_wide",  "rd_data"};

struct EngineRow {
  std::string model;
  int lane;
  WordPort word_port;
  // On the binary port: the prefix of the port's pins for its results, and whence its operands
  // come.
  std::string prefix{};
  std::vector<std::pair<std::string, std::string>> operands{};
};

// All other pins go to the shell's of the same name.
std::vector<EngineRow> engine_rows(Profile profile, int field) {
  return {
      {Montgomery::model_name(profile), PK_CAPABILITIES_MONTGOMERY, montgomery_port},
      {"sha2_fast", hash_lane, hash_port},
      {Ladder::model_name(field, profile),
       PK_CAPABILITIES_LADDER,
       binary_port,
       "ladder_",
       {{"req_k", "secret_k"},
        {"req_x", "px"},
        {"req_y", "py"},
        {"req_a", "a_or_l"},
        {"req_b", "b_or_qx"},
        {"req_blind", "blind"},
        {"req_random", "random"},
        {"req_long_k", "long_k"}}},
      {Koblitz::model_name(field, Profile::fast),
       PK_CAPABILITIES_KOBLITZ,
       binary_port,
       "koblitz_",
       {{"req_k", "k"},
        {"req_l", "a_or_l"},
        {"req_px", "px"},
        {"req_py", "py"},
        {"req_qx", "b_or_qx"},
        {"req_qy", "qy"}}},
      {PointAdder::model_name(field),
       PK_CAPABILITIES_ADDER,
       binary_port,
       "adder_",
       {{"req_x1", "px"},
        {"req_y1", "py"},
        {"req_x2", "b_or_qx"},
        {"req_y2", "qy"},
        {"req_a", "a_or_l"}}},
  };
}

std::string port_model(int field) { return "binary_port_" + std::to_string(field); }

std::string joined_name(const std::string& shell, Profile profile, int field) {
  return (shell == vault_model ? "vault_" : "accelerator_") + name(profile) +
         (field == 0 ? "" : "_" + std::to_string(field));
}

std::string existing(const std::string& shell, Profile profile, int field) {
  std::string model = joined_name(shell, profile, field);
  if (!Model::exists(model) || !Model::exists(shell) ||
      (field != 0 && !Model::exists(port_model(field)))) {
    throw Error{Status::unsupported,
                "this build has no " + name(profile) + " accelerator" +
                    (shell == vault_model ? " with a vault" : "") +
                    (field == 0 ? "" : " for GF(2^" + std::to_string(field) + ")")};
  }
  return model;
}

// With every pin low. Null if this program lacks the model.
std::unique_ptr<Rtl> make(const std::string& model, VerilatedContext& context) {
  const RtlMaker* maker = find_maker(model);
  if (maker == nullptr) return nullptr;
  auto rtl = maker->make(context);
  set_all_low(*rtl);
  return rtl;
}

struct Part {
  std::unique_ptr<Rtl> rtl;
  Bit clk;
  Wires inputs{}, outputs{};
  std::function<bool()> needs_clock{};
  bool clocked = false;
};

class JoinedAccelerator : public Rtl {
 public:
  JoinedAccelerator(VerilatedContext& context, const Shell& shell, Profile profile, int field)
      : context_{context}, shell_{make(shell.model, context)}, clk_{pin("clk")} {
    for (const Port& port : shell_->ports) {
      const std::string_view name = port.name;
      if (name.starts_with(shell.bus_prefix) || outer_pins.contains(name)) ports.push_back(port);
    }

    const auto rows = engine_rows(profile, field);
    parts_.reserve(rows.size() + 1);  // so that pointers to them stay valid
    Part* wide = field == 0 ? nullptr : add_binary_port(field);
    uint32_t capabilities = field << PK_CAPABILITIES_FIELD;
    for (const EngineRow& row : rows) {
      if (!add_engine(row, wide)) continue;
      capabilities |= 1U << (row.lane == hash_lane ? PK_CAPABILITIES_SHA2 : row.lane);
    }
    if ((capabilities & 1U << PK_CAPABILITIES_MONTGOMERY) != 0) {
      capabilities |= PK_MAX_BYTES << PK_CAPABILITIES_MAX_BYTES | 1U << PK_CAPABILITIES_PROTOCOLS |
                      1U << PK_CAPABILITIES_COMB | 1U << PK_CAPABILITIES_INVERTER |
                      1U << PK_CAPABILITIES_CURVE25519 | 1U << PK_CAPABILITIES_DECOMPRESS;
      if (profile == Profile::fast) capabilities |= 1U << PK_CAPABILITIES_FOLD;
    }
    if (find_port(*shell_, "device_secret") != nullptr) capabilities |= 1U << PK_CAPABILITIES_VAULT;
    *static_cast<uint32_t*>(pin("capabilities").data) = capabilities;
  }

  // Every part's outputs come from its registers, so all can sample first and then all be clocked.
  void eval() override {
    const bool rises = clk_.high() && !was_high_;
    was_high_ = clk_.high();
    if (!rises) {
      shell_->eval();
      return;
    }
    for (Part& part : parts_) {
      part.clocked = part.needs_clock();
      if (part.clocked) part.inputs.carry();
    }
    shell_->eval();
    for (Part& part : parts_) {
      if (!part.clocked) continue;
      for (const bool level : {false, true}) {
        part.clk.set(level);
        part.rtl->eval();
      }
      part.outputs.carry();
    }
  }

  void trace(VerilatedVcdC& wave) override { shell_->trace(wave); }

 private:
  const Port& pin(std::string_view name) const { return port_of(*shell_, name); }

  // Joins each pin to the shell's of the same name, or to its lane of that.
  Part* add(const std::string& model, int engine_lane, WordPort word_port) {
    auto rtl = make(model, context_);
    if (!rtl) return nullptr;
    rtl->eval();
    const Bit clk{port_of(*rtl, "clk")};
    parts_.push_back({std::move(rtl), clk});
    Part& part = parts_.back();

    for (const Port& own : part.rtl->ports) {
      const std::string_view name = own.name;
      const Port* shared = find_port(*shell_, name == "rst" ? "engine_rst" : name);
      if (shared == nullptr || name == "clk") continue;
      const int own_lane = word_port_pins.contains(name) ? word_port : engine_lane;
      const int lane = shared->width == own.width ? 0 : own_lane;
      if (answers.contains(name)) {
        part.outputs.add_to_lane(*shared, lane, own);
      } else {
        part.inputs.add_from_lane(own, *shared, lane);
      }
    }
    return &part;
  }

  Part* add_binary_port(int field) {
    Part* wide = add(port_model(field), 0, binary_port);
    wide->inputs.add_from_lane(port_of(*wide->rtl, "for_ladder"), pin("engines"),
                               PK_CAPABILITIES_LADDER);
    wide->inputs.add_from_lane(port_of(*wide->rtl, "for_koblitz"), pin("engines"),
                               PK_CAPABILITIES_KOBLITZ);
    wide->needs_clock = [clear = Bit{pin("clear")}, write = Bit{pin("wr_enable"), binary_port},
                         responses = static_cast<const uint8_t*>(pin("rsp_valid").data)] {
      return clear.high() || write.high() || *responses != 0;
    };
    return wide;
  }

  // Returns whether this program has the engine.
  bool add_engine(const EngineRow& row, Part* wide) {
    Part* engine = add(row.model, row.lane, row.word_port);
    if (engine == nullptr) return false;
    const Rtl& rtl = *engine->rtl;
    const Bit reset{pin("engine_rst")}, request{pin("req_valid"), row.lane};
    const Bit idle{port_of(rtl, "req_ready")};

    if (row.word_port != binary_port) {
      engine->needs_clock = [=, write = Bit{pin("wr_enable"), row.word_port}] {
        return !idle.high() || reset.high() || request.high() || write.high();
      };
      return true;
    }
    for (const auto& [to, from] : row.operands) {
      engine->inputs.add(port_of(rtl, to), port_of(*wide->rtl, from));
    }
    for (const char* name : {"rsp_x", "rsp_y"}) {
      wide->inputs.add(port_of(*wide->rtl, row.prefix + name), port_of(rtl, name));
    }
    engine->needs_clock = [=, take = Bit{pin("rsp_ready")},
                           holds = Bit{port_of(rtl, "rsp_valid")}] {
      return reset.high() || request.high() || (holds.high() ? take.high() : !idle.high());
    };
    return true;
  }

  VerilatedContext& context_;
  std::unique_ptr<Rtl> shell_;
  std::vector<Part> parts_;
  Bit clk_;
  bool was_high_ = false;
};

[[maybe_unused]] const bool registered = [] {
  for (const Profile profile : {Profile::fast, Profile::lean}) {
    for (const int field : {0, 163, 233, 283, 409, 571}) {
      for (const char* shell : {shell_model, vault_model}) {
        registry<RtlMaker>().push_back(
            {joined_name(shell, profile, field), [=](VerilatedContext& context) {
               existing(shell, profile, field);
               return join(context, {shell, "s_axi_"}, profile, field);
             }});
      }
    }
  }
  return true;
}();

}  // namespace

std::unique_ptr<Rtl> join(VerilatedContext& context, const Shell& shell, Profile profile,
                          int field) {
  return std::make_unique<JoinedAccelerator>(context, shell, profile, field);
}

std::string joined_accelerator(Profile profile, int field) {
  return existing(shell_model, profile, field);
}

std::string joined_vault(Profile profile, int field) {
  return existing(vault_model, profile, field);
}

}  // namespace sim
