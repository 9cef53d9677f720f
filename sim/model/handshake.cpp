#include "sim/model/handshake.h"

namespace sim {

void send_request(Model& model) {
  constexpr uint64_t patience = 100'000;  // an idle engine is ready at once, or after clearing RAM
  model["req_valid"].set(1);
  model.tick_until(model["req_ready"], patience);
  model.tick();
  model["req_valid"].set(0);
}

uint64_t await_response(Model& model, uint64_t limit) {
  return 1 + model.tick_until(model["rsp_valid"], limit);
}

Status response_status(const Model& model) {
  return static_cast<Status>(model["rsp_status"].get().get_ui());
}

void accept_response(Model& model) {
  model["rsp_ready"].set(1);
  model.tick();
  model["rsp_ready"].set(0);
}

}  // namespace sim
