// The order of the certificates in a file.
#pragma once

#include <string>
#include <vector>

namespace sim {

// Whether the first of these DER values is a certificate whose subject issued another among them.
bool starts_with_issuer(const std::vector<std::string>& values);

}  // namespace sim
