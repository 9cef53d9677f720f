// The two builds of the `paper` Koblitz unit, beside their published figures.
#pragma once

#include "sim/studies/koblitz_sample.h"
#include "synth/bench/table.h"

namespace bench {

// The mean core cycles of the paper: its mean times, multiplied by its clock rates.
constexpr std::uint64_t published_tjsf_cycles = 36'145, published_jtdfe_cycles = 32'053;

// Markdown, from a sample of each build and the rows that have their area and delay. Throws if a
// build takes more cycles than were published for it.
std::string koblitz_paper_table(const sim::KoblitzSample& tjsf, const sim::KoblitzSample& jtdfe,
                                const std::vector<Measurement>& rows);

}  // namespace bench
