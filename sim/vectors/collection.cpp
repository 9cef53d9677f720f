#include "sim/vectors/collection.h"

#include <algorithm>
#include <filesystem>

#include "sim/base/files.h"
#include "sim/base/text.h"
#include "sim/vectors/acvp_reader.h"
#include "sim/vectors/cavp_reader.h"

namespace sim::vectors {

namespace {

namespace fs = std::filesystem;

void add_file(Collection& collection, const fs::path& path) {
  // Without their verdicts, the bad signatures of a request would be taken for good ones.
  if (lower_case(path.extension().string()) == ".req") {
    throw NoKnownRecord{{Status::bad_input, path.string() + " is a request, which has no answers"}};
  }
  const std::string text = plain_text(read_file(path));
  Contents contents = (starts_like_json(text) ? parse_acvp : parse)(text, path);
  std::move(contents.records.begin(), contents.records.end(),
            std::back_inserter(collection.records));
  std::move(contents.warnings.begin(), contents.warnings.end(),
            std::back_inserter(collection.warnings));
}

void add_folder(Collection& collection, const fs::path& folder) {
  std::vector<fs::directory_entry> entries{fs::directory_iterator{folder}, {}};
  std::sort(entries.begin(), entries.end());
  for (const auto& entry : entries) {
    const auto pass_over = [&](const char* reason) {
      collection.passed_over.push_back({entry.path(), reason});
    };
    std::error_code broken_link;
    if (entry.is_directory(broken_link)) {
      if (entry.is_symlink()) {
        pass_over("it is a link to a folder");  // which may be one above it
      } else if (entry.path().filename().string().starts_with('.')) {
        pass_over("it is a hidden folder");
      } else {
        add_folder(collection, entry);
      }
    } else if (!entry.is_regular_file(broken_link)) {
      pass_over("it is no regular file");
    } else if (entry.file_size() > max_file_bytes) {
      pass_over("it is larger than 64 MiB");
    } else {
      try {
        add_file(collection, entry);
      } catch (const NoKnownRecord&) {
        pass_over("it holds no known record with its answer");
      }
    }
  }
}

}  // namespace

Collection collect(const std::vector<std::string>& paths) try {
  Collection collection;
  for (const std::string& path : paths) {
    std::error_code told_by_reading;
    (fs::is_directory(path, told_by_reading) ? add_folder : add_file)(collection, path);
  }
  return collection;
} catch (const fs::filesystem_error& error) {
  throw Error{Status::bad_input,
              "cannot read " + error.path1().string() + ": " + error.code().message()};
}

}  // namespace sim::vectors
