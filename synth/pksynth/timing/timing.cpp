#include "synth/pksynth/timing/timing.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <stdexcept>

#include "synth/pksynth/timing/dsp_timing.h"
#include "synth/pksynth/timing/wires.h"

namespace synth {
namespace {

constexpr int never = -1;  // the arrival time of a net that only constants drive

bool contains(const std::vector<std::string>& names, const std::string& name) {
  return std::find(names.begin(), names.end(), name) != names.end();
}

Net net_at(const Cell& cell, const Pin& pin) {
  const auto& nets = cell.nets(pin.port);
  return pin.bit < std::ssize(nets) ? nets[pin.bit] : no_net;
}

std::string type_of(const Cell& cell) {
  return cell.type == "DSP48E1" ? DspMode{cell}.describe() : cell.type;
}

std::string label(const Cell& cell, const Pin& pin) {
  return cell.nets(pin.port).size() == 1 ? pin.port : fmt::format("{}[{}]", pin.port, pin.bit);
}

// "x_q[3]" and "lane[2].x_q[5]" without their indices.
std::string without_indices(const std::string& name) {
  std::string stem;
  bool inside = false;
  for (const char c : name) {
    inside = inside || c == '[';
    if (!inside) stem += c;
    inside = inside && c != ']';
  }
  return stem;
}

enum class Wires { free, estimated };

class Analysis {
 public:
  Analysis(const Module& netlist, CellLibrary& library, Wires wires)
      : netlist_{netlist}, library_{library}, wires_{wires}, nodes_(netlist.net_names.size() + 1) {
    for (const auto& port : netlist.inputs) {
      for (const Net net : port.nets) nodes_.at(net).arrival = 0;
    }
    for (const auto& cell : netlist.cells) add_cell(cell);
    for (const auto& port : netlist.outputs) {
      for (const Net net : port.nets) {
        if (net != no_net) endpoints_.push_back({net, nullptr, nullptr, 0});
      }
    }
    check_coverage();
    propagate();
  }

  std::vector<Path> slowest_paths(std::size_t count) {
    std::erase_if(endpoints_, [&](const Endpoint& end) { return arrival(end.net) == never; });
    std::stable_sort(endpoints_.begin(), endpoints_.end(),
                     [&](const auto& a, const auto& b) { return arrival(a) > arrival(b); });
    std::vector<Path> paths;
    std::set<std::string> seen;
    for (const auto& end : endpoints_) {
      if (paths.size() == count || arrival(end) == 0) break;
      if (seen.insert(without_indices(endpoint_name(end))).second) paths.push_back(trace(end));
    }
    if (paths.empty()) throw std::runtime_error("the netlist has no timing path");
    return paths;
  }

  std::pair<int, std::string> largest_fanout() const {
    const auto most = std::max_element(nodes_.begin(), nodes_.end(),
                                       [](auto& a, auto& b) { return a.wire.pins < b.wire.pins; });
    return {most->wire.pins, name(static_cast<Net>(most - nodes_.begin()))};
  }

 private:
  struct Edge {
    Net to;
    const CellTiming::Arc* arc;
  };

  struct Node {
    Wire wire;
    std::vector<Edge> edges;
    int unresolved = 0;  // edges into the node whose source has no final time yet
    int arrival = never;
    const CellTiming::Arc* latest = nullptr;  // the arc that sets `arrival`; none for a launch
    bool driver_is_timed = false;
  };

  struct Endpoint {
    Net net;           // no_net for a path inside a cell
    const Cell* cell;  // none for an output port
    const Pin* pin;
    int ps;
  };

  void add_cell(const Cell& cell) {
    const auto& timing = library_.timing(cell);
    for (const auto& arc : timing.arcs) {
      const Net from = net_at(cell, arc.from);
      const Net to = net_at(cell, arc.to);
      if (to == no_net) continue;
      nodes_.at(to).driver_is_timed = true;
      if (from == no_net) continue;
      nodes_.at(from).edges.push_back({to, &arc});
      ++nodes_.at(to).unresolved;
    }
    for (const auto& launch : timing.launches) {
      const Net net = net_at(cell, launch.pin);
      if (net == no_net) continue;
      nodes_.at(net).arrival = launch.ps;
      nodes_.at(net).driver_is_timed = true;
    }
    for (const auto& setup : timing.setups) {
      const Net net = net_at(cell, setup.pin);
      if (net != no_net) endpoints_.push_back({net, &cell, &setup.pin, setup.ps});
    }
    if (timing.min_period != 0) endpoints_.push_back({no_net, &cell, nullptr, timing.min_period});

    for (const auto& port : cell.ports) {
      if (contains(timing.outputs, port.name)) {
        for (const Net net : port.nets) nodes_.at(net).wire.driver = &cell;
      } else if (!contains(timing.clocks, port.name)) {
        add_loads(cell, timing, port);
      }
    }
  }

  void add_loads(const Cell& cell, const CellTiming& timing, const Port& port) {
    for (int i = 0; i < std::ssize(port.nets); ++i) {
      if (port.nets[i] == no_net) continue;
      Wire& wire = nodes_.at(port.nets[i]).wire;
      ++wire.pins;
      if (is_block_ram(cell)) ++wire.block_ram_pins;
      const Pin pin{port.name, i};
      if (std::none_of(timing.arcs.begin(), timing.arcs.end(),
                       [&](const auto& arc) { return arc.from == pin; }) &&
          std::none_of(timing.setups.begin(), timing.setups.end(),
                       [&](const auto& setup) { return setup.pin == pin; })) {
        throw std::runtime_error(fmt::format("no timing arcs from pin {} of {} ({})",
                                             label(cell, pin), cell.type, cell.name));
      }
    }
  }

  void check_coverage() const {
    for (Net net = no_net + 1; net < std::ssize(nodes_); ++net) {
      const auto& node = nodes_[net];
      if (node.wire.pins == 0) continue;
      if (node.wire.driver == nullptr && node.arrival == never) {
        throw std::runtime_error(fmt::format("{} is used but has no driver", name(net)));
      }
      if (node.wire.driver != nullptr && !node.driver_is_timed) {
        throw std::runtime_error(fmt::format("no timing arcs to {}, an output of {} ({})",
                                             name(net), node.wire.driver->type,
                                             node.wire.driver->name));
      }
    }
  }

  // Visits the nets in topological order.
  void propagate() {
    std::vector<Net> ready;
    for (Net net = 0; net < std::ssize(nodes_); ++net) {
      if (nodes_[net].unresolved == 0) ready.push_back(net);
    }
    while (!ready.empty()) {
      const Net net = ready.back();
      const auto& from = nodes_[net];
      ready.pop_back();
      for (const auto& edge : from.edges) {
        auto& to = nodes_[edge.to];
        const int ps = from.arrival + wire_to(net, to.wire.driver, &edge.arc->from) + edge.arc->ps;
        if (from.arrival != never && ps > to.arrival) {
          to.arrival = ps;
          to.latest = edge.arc;
        }
        if (--to.unresolved == 0) ready.push_back(edge.to);
      }
    }
    for (Net net = 0; net < std::ssize(nodes_); ++net) {
      if (nodes_[net].unresolved != 0) {
        throw std::runtime_error(fmt::format("a combinational loop feeds {}", name(net)));
      }
    }
  }

  int arrival(Net net) const { return net == no_net ? 0 : nodes_[net].arrival; }

  int arrival(const Endpoint& end) const {
    return arrival(end.net) + wire_to(end.net, end.cell, end.pin) + end.ps;
  }

  // An output port, and a path inside a cell, have no pin and so no wire.
  int wire_to(Net net, const Cell* cell, const Pin* pin) const {
    if (wires_ == Wires::free || pin == nullptr || nodes_[net].wire.pins == 0) return 0;
    return wire_ps(nodes_[net].wire, *cell, pin->port);
  }

  void trace_wire(Path& path, Net net, const Cell* cell, const Pin* pin) const {
    const int ps = wire_to(net, cell, pin);
    if (ps == 0) return;
    path.steps.push_back(
        {arrival(net) + ps, fmt::format("wire, fan-out {}", nodes_[net].wire.pins), name(net)});
  }

  std::string name(Net net) const { return netlist_.net_names.at(net); }

  // Yosys names few cells, so a cell goes by the first net that it drives under a designer's name.
  std::string name(const Cell& cell) const {
    for (const auto& port : library_.timing(cell).outputs) {
      for (const Net net : cell.nets(port)) {
        if (net != no_net && name(net).find('$') == std::string::npos) return name(net);
      }
    }
    return cell.name.substr(0, cell.name.find(".0."));  // the cells of memory m are m.0.*
  }

  std::string endpoint_name(const Endpoint& end) const {
    return end.cell == nullptr ? name(end.net) : name(*end.cell);
  }

  Path trace(const Endpoint& end) const {
    Path path{arrival(end), endpoint_name(end), endpoint_name(end), {}};
    std::string last = "output";
    if (end.cell != nullptr) {
      last = end.pin == nullptr
                 ? fmt::format("{} minimum period", type_of(*end.cell))
                 : fmt::format("{} set-up of {}", type_of(*end.cell), label(*end.cell, *end.pin));
    }
    path.steps.push_back({path.ps, last, path.to});
    trace_wire(path, end.net, end.cell, end.pin);

    for (Net net = end.net; net != no_net;) {
      const auto& node = nodes_[net];
      const auto* cell = node.wire.driver;
      if (node.latest != nullptr) {
        path.steps.push_back(
            {node.arrival,
             fmt::format("{} {} to {}", type_of(*cell), label(*cell, node.latest->from),
                         label(*cell, node.latest->to)),
             name(net)});
        net = net_at(*cell, node.latest->from);
        trace_wire(path, net, cell, &node.latest->from);
      } else {
        path.from = name(net);
        path.steps.push_back(
            {node.arrival, cell == nullptr ? "input" : type_of(*cell) + " clock", path.from});
        net = no_net;
      }
    }
    std::reverse(path.steps.begin(), path.steps.end());
    return path;
  }

  const Module& netlist_;
  CellLibrary& library_;
  Wires wires_;
  std::vector<Node> nodes_;  // by net
  std::vector<Endpoint> endpoints_;
};

}  // namespace

Timing analyze_timing(const Module& netlist, CellLibrary& library, std::size_t max_paths) {
  auto paths = Analysis{netlist, library, Wires::free}.slowest_paths(max_paths);
  Analysis wired{netlist, library, Wires::estimated};
  const auto [fanout, net] = wired.largest_fanout();
  return {std::move(paths), wired.slowest_paths(max_paths), fanout, net};
}

}  // namespace synth
