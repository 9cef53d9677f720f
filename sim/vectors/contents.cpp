#include "sim/vectors/contents.h"

namespace sim::vectors {

void Contents::add(Record record) {
  for (const Field& field : record.fields) {
    if (!field.is_among(record.kind->textual) && !field.value.empty()) record.hex(field.key());
    if (field.is_among(record.kind->counts)) record.count(field.key());
    if (field.is("Result")) record.should_pass();
  }
  // Each record has its own copy of what it shares, so a small file could fill the memory.
  constexpr size_t most_bytes = size_t{256} << 20;
  bytes += sizeof record + record.section.size();
  for (const Field& field : record.fields) bytes += sizeof field + field.value.size();
  if (bytes > most_bytes) {
    throw fault_at(record.file, record.line, "the records take more than 256 MiB");
  }
  records.push_back(std::move(record));
}

}  // namespace sim::vectors
