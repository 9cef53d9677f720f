#include "sim/vectors/verdicts.h"

#include "sim/base/text.h"
#include "sim/protocols/keys/spelling.h"

namespace sim::vectors {

namespace {

// The verdict, and its reason wherever the file has that: "F (2 - Point not on curve)".
std::string claim(const Record& record) {
  const std::string& result = record.field("Result").value;
  return record.has("reason") ? result + " (" + record.field("reason").value + ")" : result;
}

// A reason's number says nothing: the files of FIPS 186-2 and 186-3 count differently.
bool agrees(const Record& record, Status status, bool added_is_off) {
  std::string words = lower_case(claim(record));
  std::erase(words, ' ');
  const auto has = [&](const char* part) { return words.find(part) != std::string::npos; };
  std::optional<Status> reason;
  if (has("(0)") || has("(none)")) reason = Status::ok;
  if (has("outofrange")) reason = Status::out_of_range;
  if (has("notoncurve")) reason = Status::not_on_curve;
  if (has("order") || has("subgroup")) reason = Status::not_in_subgroup;
  if (has("addedpt") && added_is_off && status == Status::not_on_curve) reason = status;
  if (record.should_pass() && has("(") && !reason) return false;
  return record.should_pass() == (status == Status::ok) && status == reason.value_or(status);
}

}  // namespace

Verdict compare_bytes(const Record& record, const std::string& field, const BytesReply& reply) {
  const std::string expected = record.octets(field);
  if (reply.status == Status::ok && reply.bytes == expected) return {};
  return Mismatch{field, encode_hex(expected),
                  reply.status == Status::ok ? encode_hex(reply.bytes) : name(reply.status)};
}

Verdict compare_validation(const Record& record, Status status, bool added_is_off) {
  if (agrees(record, status, added_is_off)) return {};
  return Mismatch{"Result", claim(record), name(status)};
}

std::string outcome_of(const VerifyReply& reply) {
  if (reply.status != Status::ok) return name(reply.status);
  return reply.valid ? "P" : "F";
}

Verdict compare_outcome(const Record& record, const std::string& ours) {
  if ((ours == "P") == record.should_pass()) return {};
  return Mismatch{"Result", record.field("Result").value, ours};
}

}  // namespace sim::vectors
