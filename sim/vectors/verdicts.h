// The comparisons of an engine's reply with a record, which several kinds have in common.
#pragma once

#include "sim/engines/curve_protocols.h"
#include "sim/engines/hash_engine.h"
#include "sim/vectors/record.h"

namespace sim::vectors {

// With the bytes of a field.
Verdict compare_bytes(const Record& record, const std::string& field, const BytesReply& reply);

// With Result, and with the reason for a refusal where the record's words tell one. NIST's points
// with an "added point" are not on the B curves at all, which `added_is_off` allows.
Verdict compare_validation(const Record& record, Status status, bool added_is_off = false);

// "P", "F", or the refusal of the key.
std::string outcome_of(const VerifyReply& reply);
// Such an outcome with Result.
Verdict compare_outcome(const Record& record, const std::string& ours);

}  // namespace sim::vectors
