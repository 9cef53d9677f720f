// PEM text (RFC 7468), read as leniently as is unambiguous.
#pragma once

#include <string>
#include <vector>

namespace sim::pem {

struct Block {
  std::string label;  // "PRIVATE KEY"
  std::string body;   // all that is between its two boundary lines

  // By the header that OpenSSL's traditional formats have.
  bool is_encrypted() const { return body.find("Proc-Type:") != std::string::npos; }
  // Throws der::Malformed unless the body is base64.
  std::string decode() const;
};

// Text around the blocks is passed over, and line ends and indentation carry no meaning.
// Throws der::Malformed for a block without an end.
std::vector<Block> blocks(const std::string& contents);

}  // namespace sim::pem
