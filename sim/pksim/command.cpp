#include "sim/pksim/command.h"

#include <charconv>

#include "sim/base/status.h"
#include "sim/base/text.h"
#include "sim/protocols/keys/spelling.h"

namespace pksim {

using sim::Error;
using sim::Status;

golden::Int Arguments::hex(const std::string& name) const {
  return sim::parse_hex(text(name), name);
}

std::string Arguments::octets(const std::string& name) const {
  if (text(name).empty()) return {};
  if (const auto bytes = sim::decode_hex(text(name))) return *bytes;
  hex(name);  // names what is no hex digit
  throw Error{Status::bad_input, name + " takes whole bytes, and has an odd number of hex digits"};
}

unsigned Arguments::number(const std::string& name, unsigned least) const {
  const std::string& word = text(name);
  unsigned value = 0;
  const auto parsed = std::from_chars(word.data(), word.data() + word.size(), value);
  if (parsed.ec != std::errc{} || parsed.ptr != word.data() + word.size() || value < least) {
    throw Error{Status::bad_input, name + " takes a whole number from " + std::to_string(least) +
                                       " up, not " + sim::excerpt(word)};
  }
  return value;
}

unsigned Arguments::count(const std::string& name, unsigned fallback) const {
  return has(name) ? number(name, 1) : fallback;
}

std::optional<std::string> Arguments::optional(const std::string& name) const {
  if (!has(name)) return {};
  return text(name);
}

sim::Setup Arguments::setup() const {
  sim::Setup setup;
  if (has("--arch")) setup.profile = sim::parse_profile(text("--arch"));
  if (has("--wave")) {
    setup.wave = text("--wave");
    if (setup.wave.empty()) throw Error{Status::bad_input, "--wave needs a file name"};
    if (setup.profile == sim::Profile::golden) {
      throw Error{Status::unsupported, "--arch golden runs no RTL, so it has no waveform"};
    }
  }
  if (has("--port")) {
    setup.port = text("--port");
    if (setup.port.empty()) throw Error{Status::bad_input, "--port needs a device's name"};
    if (has("--wave")) throw Error{Status::unsupported, "a board on --port gives no waveform"};
  }
  setup.prepared = has("--prepared");
  if (has("--blind")) setup.protection = sim::Protection::blinded;
  if (has("--sealed")) setup.protection = sim::Protection::sealed;
  for (const char* option : {"--port", "--bus", "--sealed", "--blind"}) {
    if (!has(option)) continue;
    setup.bus = true;
    if (setup.profile == sim::Profile::paper || setup.profile == sim::Profile::golden) {
      throw Error{Status::unsupported, std::string{option} +
                                           " needs the accelerator, which has no " +
                                           name(setup.profile) + " profile"};
    }
  }
  return setup;
}

void add_cycles(Report& report, const sim::Cycles& counts) {
  for (const auto& [key, count] : {std::pair{"cycles", counts.cycles},
                                   {"setup_cycles", counts.setup_cycles},
                                   {"nonce_cycles", counts.nonce_cycles},
                                   {"sealing_cycles", counts.sealed.sealing_cycles},
                                   {"check_cycles", counts.sealed.check_cycles},
                                   {"decompression_cycles", counts.decompression_cycles}}) {
    if (count) report.fields[key] = *count;
  }
}

Option arch_option() {
  return {"--arch", "PROFILE", "paper, fast (the default), lean, or golden (software)",
          Option::Use::optional};
}

Option wave_option() { return {"--wave", "FILE", "Write a VCD waveform", Option::Use::optional}; }

Option bus_option() {
  return {"--bus", "", "Go through the C driver and the accelerator's AXI4-Lite port",
          Option::Use::flag};
}

Option port_option() {
  return {"--port", "DEVICE[@BAUD]", "Go through the C driver and a serial port to a board",
          Option::Use::optional};
}

std::vector<Option> with_engine_options(std::vector<Option> options) {
  options.insert(options.end(), {arch_option(), wave_option(), bus_option(), port_option()});
  options.push_back(
      {"--prepared", "",
       "Do the one-time work for the curve, or an RSA or Ed25519 key, first, and count it apart",
       Option::Use::flag});
  return options;
}

Option message_option() { return {"--in", "FILE", "The message; - for standard input"}; }

}  // namespace pksim
