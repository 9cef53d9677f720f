// How a request ends.
#pragma once

#include <stdexcept>
#include <string>

namespace sim {

// The values are those of the engines' `rsp_status` port.
enum class Status {
  ok,
  out_of_range,
  not_on_curve,
  not_in_subgroup,
  bad_modulus,
  unsupported,
  bad_input,
};

std::string name(Status status);

// A refusal, with a message that names its cause.
class Error : public std::runtime_error {
 public:
  Error(Status status, const std::string& message) : runtime_error{message}, status_{status} {}
  Status status() const { return status_; }

 private:
  Status status_;
};

}  // namespace sim
