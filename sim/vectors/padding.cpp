#include "sim/vectors/padding.h"

#include <algorithm>
#include <array>

#include "golden/modular.h"
#include "sim/base/text.h"
#include "sim/engines/modular_engine.h"
#include "sim/protocols/pkcs1.h"

namespace sim::vectors {

namespace {

using golden::Int;

// ACVP's, in the order of Padding.
const std::array<std::string, 3> names{"pkcs1v1.5", "pss", "ansx9.31"};

bool is_pss(const Record& record) {
  if (record.says("sigType", names[0])) return false;
  if (record.says("sigType", names[1])) return true;
  throw Error{Status::unsupported,
              record.says("sigType", names[2])
                  ? "this build has no X9.31 padding"
                  : "this build has no padding " + excerpt(record.field("sigType").value)};
}

int modulus_bits(const Record& record) { return golden::bit_length(record.hex("n")); }

Int pkcs1_encoding(const Record& record) {
  return pkcs1_encode(record.field("SHAAlg").value, record.octets("Msg"), modulus_bits(record));
}

Pss pss_of(const Record& record) {
  const Hash hash{record.field("SHAAlg").value};
  const bool is_mgf1 = !record.has("maskFunction") || record.says("maskFunction", "mgf1");
  const PssMask mask{is_mgf1 ? hash : Hash{record.field("maskFunction").value}, is_mgf1};
  if (!is_mgf1 && !mask.hash.is_extendable()) {
    throw Error{Status::unsupported,
                "this build has no mask function " + excerpt(mask.hash.name())};
  }
  return {hash, mask, hash.digest(record.octets("Msg")), modulus_bits(record)};
}

std::vector<std::string> salts(const Record& record) {
  if (!record.has("SaltVal")) return {};
  const std::string salt = record.octets("SaltVal");
  if (salt == std::string(1, '\0')) return {"", salt};
  return {salt};
}

// 6B BB ... BB BA, a digest, its hash's number and CC. The signature may be that of n less it.
bool looks_like_x931(const Int& encoded) {
  const std::string digits = to_hex(encoded);
  return digits.starts_with("6bbbbbbbbbbbbbbb") && digits.ends_with("cc");
}

// The reference opens the signature. That only tells how to read the file: the verdict is the
// engine's.
std::optional<Padding> own_padding(const Record& record) try {
  const Int n = record.hex("n"), e = record.hex("e");
  if (n < 3 || std::max(golden::bit_length(n), golden::bit_length(e)) > max_modular_bits) return {};
  const Int encoded = golden::modular_power(record.hex("S") % n, e, n);
  if (looks_like_x931(encoded) || looks_like_x931(n - encoded)) return Padding::x931;
  if (pss_of(record).salt_of(encoded)) return Padding::pss;
  if (encoded == pkcs1_encoding(record)) return Padding::pkcs1;
  return {};
} catch (const Error&) {
  return {};  // the record says why when it runs
}

std::optional<Padding> first_own_padding(std::span<const Record> section, bool said_valid) {
  constexpr int most_tries = 12;
  int tries = 0;
  for (const Record& record : section) {
    if (said_valid != (!record.has("Result") || record.should_pass())) continue;
    if (const auto padding = own_padding(record)) return padding;
    if (++tries == most_tries) break;
  }
  return {};
}

}  // namespace

std::optional<Padding> padding_in_title(std::string_view comment) {
  std::string words = lower_case(comment.substr(0, comment.find("information")));
  std::erase(words, ' ');
  if (words.find("pss") != std::string::npos) return Padding::pss;
  if (words.find("9.31") != std::string::npos) return Padding::x931;
  if (words.find("ver1.5") != std::string::npos) return Padding::pkcs1;
  return {};
}

void settle_padding(std::span<Record> section, std::optional<Padding> title) {
  if (section.empty() || !section.front().has("SHAAlg")) return;
  std::optional<Padding> padding = first_own_padding(section, true);
  if (!padding) padding = title;
  if (!padding) padding = first_own_padding(section, false);
  const std::string& name = names.at(static_cast<size_t>(padding.value_or(Padding::pkcs1)));
  for (Record& record : section) {
    record.fields.push_back({"sigType", name, record.fields.back().line});
  }
}

std::vector<Int> encodings(const Record& record) {
  if (!is_pss(record)) return {pkcs1_encoding(record)};
  const Pss pss = pss_of(record);
  std::vector<Int> numbers;
  for (const std::string& salt : salts(record)) numbers.push_back(pss.encode(salt));
  return numbers;
}

bool is_encoding(const Record& record, const Int& encoded) {
  if (!is_pss(record)) return encoded == pkcs1_encoding(record);
  const auto salt = pss_of(record).salt_of(encoded);
  if (!salt) return false;
  if (record.has("saltLen") && !record.says("saltLen", std::to_string(salt->size()))) return false;
  const auto given = salts(record);
  return given.empty() || std::count(given.begin(), given.end(), *salt) > 0;
}

}  // namespace sim::vectors
