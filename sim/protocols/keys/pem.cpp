#include "sim/protocols/keys/pem.h"

#include <algorithm>

#include "sim/base/text.h"
#include "sim/protocols/keys/der.h"
#include "sim/protocols/keys/spelling.h"

namespace sim::pem {

std::string Block::decode() const {
  std::string digits;
  for (size_t i = 0; i < body.size(); ++i) {
    // A key that has been through JSON or an environment variable has its line ends spelt out.
    if (body.compare(i, 2, "\\n") == 0 || body.compare(i, 2, "\\r") == 0) {
      ++i;
    } else {
      digits += body[i];
    }
  }
  if (const auto bytes = decode_base64(digits)) return *bytes;
  throw der::Malformed{"is cut or damaged: its " + excerpt(label) + " is not whole base64"};
}

std::vector<Block> blocks(const std::string& contents) {
  constexpr std::string_view begin = "-----BEGIN ", dashes = "-----";
  constexpr size_t longest_label = 80;
  const std::string text = plain_text(contents);
  std::vector<Block> found;
  for (size_t at = text.find(begin); at != std::string::npos; at = text.find(begin, at)) {
    const size_t start = at + begin.size();
    const std::string line = text.substr(start, longest_label);
    const std::string label = line.substr(0, std::min(line.find(dashes), line.find('\n')));
    const size_t body = text.find_first_not_of('-', start + label.size());
    at = text.find("-----END ", body);
    const std::string end = "-----END " + label + "-----";
    if (at == std::string::npos || text.compare(at, end.size(), end) != 0) {
      throw der::Malformed{"is cut: its " + excerpt(label) + " has no END line"};
    }
    found.push_back({label, text.substr(body, at - body)});
  }
  return found;
}

}  // namespace sim::pem
