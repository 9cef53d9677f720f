#include "synth/pksynth/timing/dsp_timing.h"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

namespace synth {
namespace {

// The data sheet's limits at speed grade -1.
constexpr int period_pipelined = 2155;           // 464 MHz
constexpr int period_without_m_register = 3891;  // 257 MHz

// The other figures here are those of Yosys's library, which are of a faster grade.
constexpr int derated(int ps) { return (ps * 136 + 50) / 100; }

// A delay to the result, which leaves by two ports.
struct ToResult {
  int p;
  int pcout;
};

// The ways from one input port to the result.
struct Route {
  const char* port;
  const char* cascade;  // the port that replaces it in a chain of DSPs
  int width;
  int setup_own;  // to the port's own register
  int setup_m;    // to the M register; 0 for a port that does not pass the multiplier
  int setup_p;
  ToResult from_port;
  ToResult from_own_register;
};

constexpr Route a_multiplied{"A", "ACIN", 30, 254, 1416, 2739, {2823, 2970}, {2952, 3098}};
constexpr Route b_multiplied{"B", "BCIN", 18, 324, 1285, 2608, {2690, 2838}, {2813, 2960}};
constexpr Route a_added{"A", "ACIN", 30, 254, 0, 1441, {1523, 1671}, {1632, 1780}};
constexpr Route b_added{"B", "BCIN", 18, 324, 0, 1428, {1509, 1658}, {1616, 1765}};
constexpr Route c_added{"C", nullptr, 48, 168, 0, 1244, {1325, 1474}, {1687, 1835}};
constexpr Route pcin_added{"PCIN", nullptr, 48, 0, 0, 1025, {1107, 1255}, {}};
constexpr ToResult from_m_register{1671, 1819};
constexpr ToResult from_p_register{329, 435};
constexpr int result_width = 48;
constexpr int carry_width = 4;

// The library has no arcs for the following, so each takes the figure of its nearest relative.
constexpr int control_setup = 404;                  // enables and resets: a flip-flop's reset
constexpr int cascade_out = from_p_register.pcout;  // ACOUT and BCOUT
constexpr Route like_c(const char* port, int width) {
  Route route = c_added;
  route.port = port;
  route.width = width;
  return route;
}

template <typename Visit>
void for_each_result_pin(ToResult delay, Visit visit) {
  for (int i = 0; i < result_width; ++i) {
    visit(Pin{"P", i}, derated(delay.p));
    visit(Pin{"PCOUT", i}, derated(delay.pcout));
  }
  for (int i = 0; i < carry_width; ++i) visit(Pin{"CARRYOUT", i}, derated(delay.p));
}

// A path from the port ends at the first register on its way: `setup` is 0 if there is none.
void add_input(CellTiming& timing, const Route& route, int setup) {
  for (const char* port : {route.port, route.cascade}) {
    for (int i = 0; port != nullptr && i < route.width; ++i) {
      const Pin from{port, i};
      if (setup != 0) {
        timing.setups.push_back({from, derated(setup)});
      } else {
        for_each_result_pin(route.from_port, [&](const Pin& to, int ps) {
          timing.arcs.push_back({from, to, ps});
        });
      }
    }
  }
}

void add_cascade_output(CellTiming& timing, const Route& route, bool registered) {
  for (int i = 0; i < route.width; ++i) {
    const Pin to{fmt::format("{}COUT", route.port), i};
    if (registered) {
      timing.launches.push_back({to, derated(cascade_out)});
    } else {
      timing.arcs.push_back({{route.port, i}, to, derated(cascade_out)});
      timing.arcs.push_back({{route.cascade, i}, to, derated(cascade_out)});
    }
  }
}

}  // namespace

DspMode::DspMode(const Cell& cell)
    : multiplies_{cell.text("USE_MULT", "MULTIPLY") != "NONE"},
      a_register_{cell.number("AREG", 1) != 0},
      b_register_{cell.number("BREG", 1) != 0},
      c_register_{cell.number("CREG", 1) != 0},
      m_register_{multiplies_ && cell.number("MREG", 1) != 0},
      p_register_{cell.number("PREG", 1) != 0} {
  if (cell.text("USE_DPORT", "FALSE") != "FALSE") {
    throw std::runtime_error(fmt::format(
        "DSP {} has USE_DPORT. Yosys keeps the carry of a truncated sum in the pre-adder, so the "
        "flow refuses it: register the sum that feeds the product, and mark it (* keep *)",
        cell.name));
  }
  if (cell.text("USE_PATTERN_DETECT", "NO_PATDET") != "NO_PATDET") {
    throw std::runtime_error(
        fmt::format("no timing arcs for the pattern detector of DSP {}", cell.name));
  }
}

std::string DspMode::describe() const {
  return fmt::format("DSP48E1({}{}{}{}{}{})", multiplies_ ? "" : "adder ", a_register_ ? "A" : "",
                     b_register_ ? "B" : "", c_register_ ? "C" : "", m_register_ ? "M" : "",
                     p_register_ ? "P" : "");
}

CellTiming DspMode::timing() const {
  CellTiming timing;
  timing.clocks = {"CLK"};
  timing.outputs = {"P",        "PCOUT",        "ACOUT",         "BCOUT",
                    "CARRYOUT", "CARRYCASCOUT", "MULTSIGNOUT",   "PATTERNDETECT",
                    "OVERFLOW", "UNDERFLOW",    "PATTERNBDETECT"};

  // The result is launched by the last register of every route, so the slowest of them counts.
  ToResult launch{};
  const auto launch_from = [&](ToResult delay) {
    launch = {std::max(launch.p, delay.p), std::max(launch.pcout, delay.pcout)};
  };
  const auto add_route = [&](const Route& route, bool own_register) {
    const bool m_register = m_register_ && route.setup_m != 0;
    int setup = 0;
    if (p_register_) setup = route.setup_p;
    if (m_register) setup = route.setup_m;
    if (own_register) setup = route.setup_own;
    add_input(timing, route, setup);

    if (p_register_) {
      launch_from(from_p_register);
    } else if (m_register) {
      launch_from(from_m_register);
    } else if (own_register) {
      launch_from(route.from_own_register);
    }
  };
  add_route(multiplies_ ? a_multiplied : a_added, a_register_);
  add_route(multiplies_ ? b_multiplied : b_added, b_register_);
  add_route(c_added, c_register_);
  add_route(pcin_added, false);
  for (const auto& route : {like_c("OPMODE", 7), like_c("ALUMODE", 4), like_c("CARRYIN", 1)}) {
    add_route(route, false);
  }
  add_cascade_output(timing, a_added, a_register_);
  add_cascade_output(timing, b_added, b_register_);
  for (const char* port : {"CEA1", "CEA2", "CEB1", "CEB2", "CEC", "CEM", "CEP", "RSTA", "RSTB",
                           "RSTC", "RSTM", "RSTP"}) {
    timing.setups.push_back({{port}, derated(control_setup)});
  }

  if (launch.p != 0) {
    for_each_result_pin(launch, [&](const Pin& pin, int ps) {
      timing.launches.push_back({pin, ps});
    });
    const bool product_in_one_cycle =
        multiplies_ && (a_register_ || b_register_) && !m_register_ && p_register_;
    timing.min_period = product_in_one_cycle ? period_without_m_register : period_pipelined;
  }
  return timing;
}

}  // namespace synth
