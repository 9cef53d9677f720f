#include "synth/bench/koblitz_paper.h"

#include <fmt/format.h>

#include <stdexcept>

#include "synth/pksynth/report.h"

namespace bench {
namespace {

struct Unit {
  double core_cycles, nanoseconds, area;

  double microseconds() const { return core_cycles * nanoseconds / 1000; }
};

// On a routed Virtex-4, in slices.
constexpr Unit published_tjsf{published_tjsf_cycles, 13.27, 9'217},
    published_jtdfe{published_jtdfe_cycles, 13.06, 13'403};

const synth::Result& synthesis_of(const std::string& config, const std::vector<Measurement>& rows) {
  for (const Measurement& row : rows) {
    if (row.benchmark.config == config) return row.synthesis;
  }
  throw std::runtime_error{"no row of " + config};
}

Unit measured(const sim::KoblitzSample& sample, const synth::Result& synthesis) {
  return {static_cast<double>(sample.mean_core_cycles.value()), synthesis.wired_ps() / 1000.0,
          static_cast<double>(synthesis.area.luts)};
}

}  // namespace

std::string koblitz_paper_table(const sim::KoblitzSample& tjsf, const sim::KoblitzSample& jtdfe,
                                const std::vector<Measurement>& rows) {
  const Unit our_tjsf = measured(tjsf, synthesis_of("koblitz-paper-tjsf-163", rows));
  const Unit our_jtdfe = measured(jtdfe, synthesis_of("koblitz-paper-163", rows));
  if (our_tjsf.core_cycles > published_tjsf.core_cycles ||
      our_jtdfe.core_cycles > published_jtdfe.core_cycles) {
    throw std::runtime_error{"the paper Koblitz unit takes more cycles than were published"};
  }

  std::vector<synth::Row> lines{{"On K-163", "τJSF", "JTDFE", "Change", "Published τJSF",
                                 "Published JTDFE", "Published change"}};
  const auto add_pair = [&](double before, double after) {
    lines.back().insert(lines.back().end(), {figure(before), figure(after),
                                             fmt::format("{:+.1f}%", 100 * (after / before - 1))});
  };
  const auto add_row = [&](const char* what, auto member) {
    lines.push_back({what});
    add_pair(std::invoke(member, our_tjsf), std::invoke(member, our_jtdfe));
    add_pair(std::invoke(member, published_tjsf), std::invoke(member, published_jtdfe));
  };
  add_row("Mean core cycles", &Unit::core_cycles);
  add_row("With wires, ns; published: clock period", &Unit::nanoseconds);
  add_row("Mean core time, µs", &Unit::microseconds);
  add_row("LUTs; published: slices", &Unit::area);
  lines.push_back({"Cycles of the slowest whole request"});
  add_pair(tjsf.most_cycles, jtdfe.most_cycles);
  lines.back().resize(lines.front().size());
  return synth::markdown_table(lines, 1);
}

}  // namespace bench
