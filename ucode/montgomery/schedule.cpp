#include "ucode/montgomery/schedule.h"

#include <algorithm>
#include <map>
#include <random>
#include <stdexcept>

#include "ucode/montgomery/variables.h"

namespace ucode::montgomery {

namespace {

// Cycles from an instruction's last beat to the first beat of one that needs its result.
constexpr int factor_latency = 11, addend_latency = 6, fold_latency = 2;

constexpr Place flag{.id = -1};

int beats(const Arithmetic& op, int n) {
  const int triangle = n * (n + 1) / 2;
  switch (op.shape) {
    case Shape::linear:
      return n;
    case Shape::low:
      return triangle;
    case Shape::full:
      return (op.square() ? triangle : n * n) + 1;
    default:
      return n * n + 1 - (n - 1) * (n - 2) / 2;
  }
}

const Arithmetic& arithmetic(const Instruction& instruction) {
  return std::get<Arithmetic>(instruction.action);
}

struct Edge {
  int node;
  int latency;  // from its last beat to this node's first
};

// One instruction, or the terms of a folded sum, which nothing may come between.
struct Node {
  std::vector<Instruction> instructions;
  Places reads{}, writes{};
  std::vector<int> beats{};     // at each length
  std::vector<Edge> after{};    // the nodes that must stand before it
  std::vector<Edge> carried{};  // those of the round before, whose results it needs
  std::vector<int> before{};    // the nodes that must stand after it
  std::vector<int> readers{};   // of its result, if that is a temporary
  int room = 0;                 // which then has so many halves
};

using Order = std::vector<int>;

std::vector<Node> make_nodes(const std::vector<Instruction>& block, const Tuning& tuning) {
  std::vector<Node> nodes;
  bool open = false;
  for (const Instruction& instruction : block) {
    const Arithmetic& op = arithmetic(instruction);
    if (!open)
      nodes.push_back({.instructions = {}, .beats = std::vector<int>(tuning.lengths.size())});
    open = op.fold && !op.d;
    Node& node = nodes.back();
    node.instructions.push_back(instruction);
    for (size_t i = 0; i < tuning.lengths.size(); ++i) {
      node.beats[i] += beats(op, tuning.lengths[i].words);
    }
    for (const Places& places : {op.factors(), op.addend()}) {
      node.reads.insert(node.reads.end(), places.begin(), places.end());
    }
    if (op.write_when != WriteWhen::always) node.reads.push_back(flag);
    node.writes = op.results();
    if (op.d && op.d->temporary) node.room = static_cast<int>(node.writes.size());
    if (op.test) node.writes.push_back(flag);
  }
  return nodes;
}

// 1 if the reader needs nothing of the writer.
int latency(const Node& writer, const Node& reader) {
  const int extra = arithmetic(writer.instructions[0]).fold ? fold_latency : 0;
  int cycles = 1, offset = 0;
  for (const Instruction& instruction : reader.instructions) {
    const Arithmetic& op = arithmetic(instruction);
    if (meet(writer.writes, op.factors()))
      cycles = std::max(cycles, factor_latency + extra - offset);
    if (meet(writer.writes, op.addend()))
      cycles = std::max(cycles, addend_latency + extra - offset);
    ++offset;
  }
  return cycles;
}

void link(std::vector<Node>& nodes) {
  const int count = static_cast<int>(nodes.size());
  for (int late = 0; late < count; ++late) {
    Node& node = nodes[late];
    for (int other = 0; other < count; ++other) {
      Node& writer = nodes[other];
      const bool needs = meet(writer.writes, node.reads);
      if (other >= late) {
        if (needs) node.carried.push_back({other, latency(writer, node)});
      } else if (needs || meet(writer.writes, node.writes) || meet(writer.reads, node.writes)) {
        node.after.push_back({other, latency(writer, node)});
        writer.before.push_back(late);
        if (needs && writer.room != 0) writer.readers.push_back(late);
      }
    }
  }
}

// Finds a good order: by list scheduling, and then by moving single nodes at random, with a
// tolerance for worse orders that falls to nothing. The seed is fixed, so the ROM is too.
class Search {
 public:
  Search(const std::vector<Node>& nodes, const Tuning& tuning, int room)
      : nodes_{nodes}, tuning_{tuning}, room_{room}, position_(nodes.size()), ends_(nodes.size()) {}

  Order best_order() {
    Order best = list_schedule(1000);
    for (const int stall_cost : {16, 8, 4, 2, 1}) {
      const Order order = list_schedule(stall_cost);
      if (cost(order) < cost(best)) best = order;
    }
    return anneal(best);
  }

  // Until the next round's start if the block repeats, and else to the end of its last beat.
  int cycles(const Order& order, size_t length) {
    const int rounds = tuning_.repeats ? 3 : 1;
    int time = 0, start = 0;
    for (int round = 0; round < rounds; ++round) {
      start = time;
      for (const int i : order) {
        const Node& node = nodes_[i];
        for (const Edge& edge : node.after) time = std::max(time, ends_[edge.node] + edge.latency);
        if (round > 0) {
          for (const Edge& edge : node.carried)
            time = std::max(time, ends_[edge.node] + edge.latency);
        }
        time += node.beats[length];
        ends_[i] = time - 1;
      }
    }
    return time - start;
  }

 private:
  // Next goes the node with the longest way to the block's end, less `stall_cost` for each cycle
  // that the array would wait for it.
  Order list_schedule(int stall_cost) const {
    std::vector<int> height(nodes_.size());
    for (size_t i = nodes_.size(); i-- > 0;) {
      height[i] += nodes_[i].beats[0];
      for (const auto& [early, latency] : nodes_[i].after) {
        height[early] = std::max(height[early], latency - 1 + height[i]);
      }
    }

    Order order;
    std::vector<int> last_beat(nodes_.size(), -1);
    for (int time = 0; order.size() < nodes_.size();) {
      int best = -1, best_merit = 0, best_start = 0;
      for (int i = 0; i < static_cast<int>(nodes_.size()); ++i) {
        bool ready = last_beat[i] < 0;
        int start = time;
        for (const auto& [early, latency] : nodes_[i].after) {
          ready = ready && last_beat[early] >= 0;
          start = std::max(start, last_beat[early] + latency);
        }
        const int merit = height[i] - stall_cost * start;
        if (!ready || (best >= 0 && merit <= best_merit)) continue;
        best = i;
        best_merit = merit;
        best_start = start;
      }
      order.push_back(best);
      time = best_start + nodes_[best].beats[0];
      last_beat[best] = time - 1;
    }
    return order;
  }

  void locate(const Order& order) {
    for (size_t at = 0; at < order.size(); ++at) position_[order[at]] = static_cast<int>(at);
  }

  // By how much, summed over the block, the temporaries outgrow their room.
  int crowding(const Order& order) {
    locate(order);
    freed_.assign(order.size(), 0);
    int live = 0, excess = 0;
    for (size_t at = 0; at < order.size(); ++at) {
      const Node& node = nodes_[order[at]];
      int last = static_cast<int>(at);
      for (const int reader : node.readers) last = std::max(last, position_[reader]);
      freed_[last] += node.room;
      live += node.room;
      excess += std::max(0, live - room_);
      live -= freed_[at];
    }
    return excess;
  }

  int cost(const Order& order) {
    int sum = 4 * crowding(order);
    for (size_t i = 0; i < tuning_.lengths.size(); ++i) {
      sum += tuning_.lengths[i].weight * cycles(order, i);
    }
    return sum;
  }

  Order anneal(Order order) {
    constexpr int reach = 12, first_tolerance = 4;
    const int count = static_cast<int>(order.size());
    const int moves = count * (tuning_.repeats ? 1200 : 200);
    std::mt19937 random;  // NOLINT(cert-msc32-c,cert-msc51-cpp)
    Order best = order, tried;
    int best_cost = cost(order), order_cost = best_cost;

    for (int move = 0; move < moves; ++move) {
      locate(order);
      const int from = static_cast<int>(random() % count);
      int low = std::max(0, from - reach), high = std::min(count - 1, from + reach);
      for (const Edge& edge : nodes_[order[from]].after)
        low = std::max(low, position_[edge.node] + 1);
      for (const int late : nodes_[order[from]].before) high = std::min(high, position_[late] - 1);
      const int to = low + static_cast<int>(random() % (high - low + 1));
      if (to == from) continue;

      tried = order;
      tried.erase(tried.begin() + from);
      tried.insert(tried.begin() + to, order[from]);
      const int tried_cost = cost(tried);
      // Each cycle of loss halves the chance once more, as the moves run out.
      const int halvings = (tried_cost - order_cost) * (2 + first_tolerance * 2 * move / moves) / 4;
      if (tried_cost > order_cost && (halvings > 30 || random() % (2U << halvings) != 0)) continue;
      order.swap(tried);
      order_cost = tried_cost;
      if (order_cost < best_cost) {
        best = order;
        best_cost = order_cost;
      }
    }
    return best;
  }

  const std::vector<Node>& nodes_;
  const Tuning& tuning_;
  int room_;
  std::vector<int> position_, ends_, freed_;
};

// Instructions run in order, so a unit can be written as soon as its last reader has been issued.
void allocate(std::vector<Instruction>& block, bool short_numbers, std::set<int> free) {
  std::map<int, size_t> last_use;
  for (size_t i = 0; i < block.size(); ++i) {
    const Arithmetic& op = arithmetic(block[i]);
    for (const auto& place : {op.a, op.b, op.c}) {
      if (place && place->temporary) last_use[place->id] = i;
    }
  }

  std::map<int, std::vector<int>> units;
  for (size_t i = 0; i < block.size(); ++i) {
    auto& op = std::get<Arithmetic>(block[i].action);
    if (op.d && op.d->temporary) {
      if (!last_use.contains(op.d->id)) throw std::runtime_error{"unused: " + block[i].comment};
      const Size size{short_numbers, op.wide_d()};
      const auto unit = take_units(free, size);
      if (!unit) throw std::runtime_error{"too many temporaries at: " + block[i].comment};
      units[op.d->id] = size.units_at(*unit);
    }
    for (auto* place : {&op.a, &op.b, &op.c, &op.d}) {
      if (!*place || !(*place)->temporary) continue;
      const std::vector<int>& own = units[(*place)->id];
      if (last_use[(*place)->id] == i) free.insert(own.begin(), own.end());
      *place = Place{.id = own[0], .upper = (*place)->upper};
    }
  }
}

}  // namespace

ScheduledBlock schedule(const std::vector<Instruction>& block, const Tuning& tuning,
                        const std::set<int>& free_units) {
  std::vector<Node> nodes = make_nodes(block, tuning);
  link(nodes);

  // Alignment wastes some of the room.
  const int units = static_cast<int>(free_units.size());
  Search search{nodes, tuning, tuning.short_numbers ? units * 7 / 8 : units / long_units - 1};
  const Order order = search.best_order();

  ScheduledBlock result{.instructions = {}, .cycles = search.cycles(order, 0)};
  for (const int i : order) {
    const auto& own = nodes[i].instructions;
    result.instructions.insert(result.instructions.end(), own.begin(), own.end());
    result.beats += nodes[i].beats[0];
  }
  allocate(result.instructions, tuning.short_numbers, free_units);
  return result;
}

}  // namespace ucode::montgomery
