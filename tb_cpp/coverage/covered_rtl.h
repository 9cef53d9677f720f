// sim::Rtl for a model that counts its lines and toggles. `make coverage` puts it in the place of
// sim/model/verilated_rtl.h.
#pragma once

#include <unistd.h>
#include <verilated_cov.h>

#include <atomic>
#include <string>

#include "sim/model/verilated_rtl.h"

namespace tb {

inline std::string next_coverage_file() {
  static std::atomic<int> count;
  return "build/coverage/counts/" + std::to_string(getpid()) + "-" + std::to_string(count++);
}

template <class Top>
class CoveredRtl : public sim::VerilatedRtl<Top> {
 public:
  // The step from nothing to the first values is no toggle.
  CoveredRtl(VerilatedContext& context, typename sim::VerilatedRtl<Top>::PortLister list,
             typename sim::VerilatedRtl<Top>::Settler settler)
      : sim::VerilatedRtl<Top>{context, list, settler}, counts_{context.coveragep()} {
    this->eval();
    counts_->zero();
  }
  // Models that share a context share their counts, so the first to go writes them all.
  ~CoveredRtl() override {
    counts_->write(next_coverage_file().c_str());
    counts_->clear();
  }

 private:
  VerilatedCovContext* counts_;
};

// The model powers up with zeros: random contents would toggle bits that no test moves.
template <class Top>
struct RegisterCoveredRtl : sim::Register<sim::RtlMaker> {
  RegisterCoveredRtl(const char* name, typename sim::VerilatedRtl<Top>::PortLister list,
                     typename sim::VerilatedRtl<Top>::Settler settler = nullptr)
      : Register{{name, [=](VerilatedContext& context) {
                    context.randReset(0);
                    Verilated::threadContextp(&context);
                    return std::make_unique<CoveredRtl<Top>>(context, list, settler);
                  }}} {}
};

}  // namespace tb
