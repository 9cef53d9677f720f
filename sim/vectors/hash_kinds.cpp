// ACVP's suites of SHA-2 and its HMAC.
#include <utility>

#include "sim/backend.h"
#include "sim/base/registry.h"
#include "sim/vectors/verdicts.h"

namespace sim::vectors {

namespace {

// The bytes of a field, whose length in bits another may state. NIST writes an empty message as 00
// at times. Empty if the two disagree.
std::optional<std::string> bytes_of(const Record& record, const char* name, const char* length) {
  std::string bytes = record.octets(name);
  if (!record.has(length)) return bytes;
  const size_t bits = record.count(length);
  if (bits % 8 != 0) throw Error{Status::unsupported, "the hash engine takes whole bytes only"};
  if (bits == 0 && bytes == std::string(1, '\0')) return "";
  if (bits / 8 != bytes.size()) return {};
  return bytes;
}

Mismatch wrong_length(const Record& record, const char* name, const char* length) {
  return {length, record.field(length).value, std::to_string(8 * record.octets(name).size())};
}

// One checkpoint of a Monte Carlo test: 1,000 digests, each of the three before it. The alternate
// version cuts or pads those to the length of the test's message.
BytesReply monte_carlo(HashEngine& engine, int bits, const Record& record,
                       const std::string& first_seed) {
  const std::string seed =
      record.has(previous_answer) ? record.octets(previous_answer) : first_seed;
  std::string a = seed, b = seed;
  BytesReply c{Status::ok, seed};
  for (int i = 0; i < 1000 && c.status == Status::ok; ++i) {
    std::string joined = a;
    joined.append(b).append(c.bytes);
    if (record.says("mctVersion", "alternate")) joined.resize(first_seed.size());
    Message message{joined};
    a = std::exchange(b, c.bytes);
    c = engine.digest(bits, message);
  }
  return c;
}

Verdict check_digest(int bits, const Record& record, const Setup& setup) {
  const auto engine = engine_for<HashEngine>({Operation::hash, setup});
  const auto bytes = bytes_of(record, "Msg", "len");
  if (!bytes) return wrong_length(record, "Msg", "len");
  Message message{*bytes};
  return compare_bytes(record, "md",
                       record.says("testType", "mct") ? monte_carlo(*engine, bits, record, *bytes)
                                                      : engine->digest(bits, message));
}

Verdict check_hmac(int bits, const Record& record, const Setup& setup) {
  const auto engine = engine_for<HashEngine>({Operation::hash, setup});
  std::vector<std::string> values;
  for (const auto& [name, length] :
       {std::pair{"key", "keyLen"}, {"Msg", "msgLen"}, {"mac", "macLen"}}) {
    const auto bytes = bytes_of(record, name, length);
    if (!bytes) return wrong_length(record, name, length);
    values.push_back(*bytes);
  }
  BytesReply reply = engine->hmac(bits, values[0], values[1]);
  reply.bytes = reply.bytes.substr(0, values[2].size());
  return compare_bytes(record, "mac", reply);
}

struct Suites {
  explicit Suites(int bits)
      : digest{{"SHA2-" + std::to_string(bits),
                "",
                {},
                {.name = "digest",
                 .required = {"Msg", "md"},
                 .optional = {"tcId", "len", "testType", "mctVersion"},
                 .textual = {"tcId", "len", "testType", "mctVersion"},
                 .counts = {"len"},
                 .check = std::bind_front(check_digest, bits)},
                "md"}},
        hmac{{"HMAC-SHA2-" + std::to_string(bits),
              "",
              {},
              {.name = "HMAC",
               .required = {"key", "Msg", "mac"},
               .optional = {"tcId", "keyLen", "msgLen", "macLen"},
               .textual = {"tcId", "keyLen", "msgLen", "macLen"},
               .counts = {"keyLen", "msgLen", "macLen"},
               .check = std::bind_front(check_hmac, bits)}}} {}

  Register<Suite> digest, hmac;
};

const Suites sha224{224}, sha256{256}, sha384{384}, sha512{512};

}  // namespace

}  // namespace sim::vectors
