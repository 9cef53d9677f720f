// JTDFE's terms, stored points and cost against w and b, for docs/studies/koblitz-recoding.md.
// Prints Markdown tables, and with the argument `data` the same numbers for gnuplot.
#include <fmt/format.h>

#include <functional>
#include <string>

#include "ucode/koblitz/jtdfe_table.h"

namespace {

constexpr int columns = 163;
constexpr int least_w = 3;
constexpr int most_w = 8;
constexpr int most_b = 8;

struct Case {
  int w;
  int b;
  double terms;    // the mean, for 163 random columns
  size_t longest;  // the most terms in one entry

  // In field products. The first term is a copy, and each other one a mixed addition. P ± Q cost
  // 13, and the way back to affine coordinates 11.
  double additions() const { return 8 * (terms - 1) + 13 + 11; }
  double by_conjugate() const { return additions() + 2 * b; }
  double by_subtraction() const { return additions() + 13 * b; }
  int stored_points() const { return 4 * (b + 1); }
  // Each further point takes 2 for τ̄ (1 from an affine point), 3 for its share in one inversion
  // (none for the first), and 2 to become affine. The inversion takes 9.
  double by_storing() const { return additions() + (b == 0 ? 0 : 7 * 4 * b - 4 - 3 + 9); }
};

std::vector<Case> search_all(int mu) {
  std::vector<Case> cases;
  for (int w = least_w; w <= most_w; ++w) {
    for (int b = 0; b <= most_b; ++b) {
      const auto table = ucode::koblitz::search_table({mu, w, b});
      const auto counts = ucode::koblitz::weight_histogram(table);
      size_t total = 0;
      for (size_t weight = 0; weight < counts.size(); ++weight) total += weight * counts[weight];
      const double per_block = static_cast<double>(total) / static_cast<double>(table.size());
      cases.push_back({w, b, per_block * columns / w, counts.size() - 1});
    }
  }
  return cases;
}

using Cell = std::function<std::string(const Case&)>;

void print_table(const std::string& title, const std::vector<Case>& cases, const Cell& cell) {
  fmt::print("\n### {}\n\n| w | Entries |", title);
  for (int b = 0; b <= most_b; ++b) fmt::print(" b ≤ {} |", b);
  fmt::print("\n|--:|--:|");
  for (int b = 0; b <= most_b; ++b) fmt::print("--:|");
  for (const auto& c : cases) {
    if (c.b == 0) fmt::print("\n| {} | {} |", c.w, 1 << (2 * c.w));
    fmt::print(" {} |", cell(c));
  }
  fmt::print("\n");
}

void print_tables(const std::vector<Case>& cases) {
  const Cell terms = [](const Case& c) { return fmt::format("{:.1f} ({})", c.terms, c.longest); };
  print_table("Terms on K-163 (and the most in one entry)", cases, terms);
  print_table("Products, by Horner's rule with τ̄: 4 stored points", cases,
              [](const Case& c) { return fmt::format("{:.0f}", c.by_conjugate()); });
  print_table("Products, by Horner's rule with τR − R: 4 stored points", cases,
              [](const Case& c) { return fmt::format("{:.0f}", c.by_subtraction()); });
  print_table("Products (and stored points), with every multiple stored", cases, [](const Case& c) {
    return fmt::format("{:.0f} ({})", c.by_storing(), c.stored_points());
  });
  print_table("Terms in 163 columns on the other Koblitz curves", search_all(-1), terms);
  fmt::print("\n");
}

// One block for each w.
void print_data(const std::vector<Case>& cases) {
  for (const auto& c : cases) {
    fmt::print("{} {} {:.2f} {:.1f} {:.1f} {} {:.1f}\n{}", c.w, c.b, c.terms, c.by_conjugate(),
               c.by_subtraction(), c.stored_points(), c.by_storing(), c.b == most_b ? "\n\n" : "");
  }
}

}  // namespace

int main(int argc, char** argv) {
  const bool wants_data = argc == 2 && std::string{argv[1]} == "data";
  if (argc > 1 && !wants_data) {
    fmt::print(stderr, "usage: recoding_study [data]\n");
    return 2;
  }
  (wants_data ? print_data : print_tables)(search_all(1));
  return 0;
}
