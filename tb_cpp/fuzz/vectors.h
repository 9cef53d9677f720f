// What holds for each reader of vectors: any text gives whole records, or a refusal with its line.
#pragma once

#include <cstdint>
#include <cstdlib>

#include "sim/vectors/contents.h"

template <class Reader>
int fuzz_vector_reader(Reader parse, const uint8_t* data, size_t size) {
  sim::vectors::Contents contents;
  try {
    contents = parse({reinterpret_cast<const char*>(data), size}, "f");
  } catch (const sim::Error& error) {
    const std::string_view message = error.what();
    const bool names_line = message.starts_with("f:") && message[2] >= '1' && message[2] <= '9';
    if (error.status() != sim::Status::bad_input || !names_line) std::abort();
    return 0;
  }

  // None of this may throw for a record that was accepted.
  if (contents.records.empty()) std::abort();
  for (const auto& record : contents.records) {
    for (const auto& name : record.kind->required) record.field(name);
    if (record.has("Msg")) record.octets("Msg");
    if (record.has("Result")) record.should_pass();
    record.hash_name();
  }
  return 0;
}
