// The request and response handshakes that all engines share.
#pragma once

#include <cstdint>

#include "sim/base/status.h"
#include "sim/model/model.h"

namespace sim {

// Offers the request that is on the operand pins, and returns after the edge that accepts it.
void send_request(Model& model);

// Call straight after send_request(). Waits for `rsp_valid`, and returns the request's cycles: the
// rising edges from the one that accepted it to the one that raised `rsp_valid`, both included.
uint64_t await_response(Model& model, uint64_t limit);

Status response_status(const Model& model);

// Takes the response, whose pins are then no longer valid.
void accept_response(Model& model);

}  // namespace sim
