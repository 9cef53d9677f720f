// The bus on which this run's accelerators sit. `make test` runs the driver's tests once for each.
#pragma once

#include <string>

#include "sim/base/setup.h"

namespace tb {

// As sim::joined_accelerator(), on the bus that PKCORE_BUS names: axi (the default), wishbone or
// apb.
std::string accelerator_on_bus(sim::Profile profile, int field);

}  // namespace tb
