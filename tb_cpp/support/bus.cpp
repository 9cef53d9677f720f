#include "tb_cpp/support/bus.h"

#include <cstdlib>
#include <map>
#include <stdexcept>

#include "sim/accelerator/joined_accelerator.h"
#include "sim/base/registry.h"
#include "sim/model/model.h"

namespace tb {

std::string accelerator_on_bus(sim::Profile profile, int field) {
  const char* given = std::getenv("PKCORE_BUS");
  const std::string bus = given != nullptr && *given != '\0' ? given : "axi";
  std::string model = sim::joined_accelerator(profile, field);
  if (bus == "axi") return model;

  const std::map<std::string, std::string> prefixes{{"wishbone", "wb_"}, {"apb", "s_apb_"}};
  if (!prefixes.contains(bus)) throw std::invalid_argument{bus + " is not axi, wishbone or apb"};
  const sim::Shell shell{"bus_shell", prefixes.at(bus)};
  if (!sim::Model::exists(shell.model)) throw std::runtime_error{"MODELS lacks " + shell.model};

  model += "_" + bus;
  if (!sim::Model::exists(model)) {
    sim::registry<sim::RtlMaker>().push_back({model, [=](VerilatedContext& context) {
                                                return sim::join(context, shell, profile, field);
                                              }});
  }
  return model;
}

}  // namespace tb
