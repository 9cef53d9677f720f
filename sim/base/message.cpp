#include "sim/base/message.h"

#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>

#include "sim/base/status.h"

namespace sim {

namespace {

size_t kibibytes(size_t bytes) { return (bytes + 1023) / 1024; }

std::string temporary_folder() {
  const char* folder = std::getenv("TMPDIR");
  return folder != nullptr && *folder != '\0' ? folder : "/tmp";
}

// Unlike tmpfile(), it heeds TMPDIR.
FILE* nameless_file() {
  std::string name = temporary_folder() + "/pksim-XXXXXX";
  const int descriptor = mkstemp(name.data());
  if (descriptor < 0) return nullptr;
  unlink(name.c_str());
  return fdopen(descriptor, "w+b");
}

std::string spooling() { return "keep a copy in " + temporary_folder() + " (see TMPDIR) of"; }

}  // namespace

Message Message::in_file(const std::string& path, int passes) {
  Message message{""};
  message.path_ = path;
  message.file_ = {path == "-" ? stdin : std::fopen(path.c_str(), "rb"),
                   [](FILE* file) { return file == stdin ? 0 : std::fclose(file); }};
  struct stat facts {};
  if (!message.file_ || fstat(fileno(message.file_.get()), &facts) != 0) message.fail("read");
  const bool is_regular = S_ISREG(facts.st_mode);
  if (is_regular) message.start_ = ftello(message.file_.get());

  message.first_ = message.next_piece();
  if (message.first_.size() < piece_bytes) {
    message.file_.reset();
    return message;
  }
  if (passes > 1 && !is_regular) {
    message.spool_.reset(nameless_file());
    if (!message.spool_) message.fail(spooling());
  }
  const size_t size = facts.st_size > message.start_ ? facts.st_size - message.start_ : 0;
  message.progress_ = std::make_unique<Progress>("KiB", is_regular ? passes * kibibytes(size) : 0);
  return message;
}

std::optional<std::string_view> Message::whole() const {
  if (file_) return {};
  return first_;
}

void Message::read(const Take& take) {
  if (!file_) return take(first_);
  if (was_read_) {
    if (spool_) file_ = std::move(spool_);
    if (fseeko(file_.get(), start_, SEEK_SET) != 0) fail("read again");
    first_ = next_piece();
  }
  was_read_ = true;
  for (std::string piece = first_; !piece.empty(); piece = next_piece()) {
    if (spool_ && (std::fwrite(piece.data(), 1, piece.size(), spool_.get()) != piece.size() ||
                   std::fflush(spool_.get()) != 0)) {
      fail(spooling());
    }
    take(piece);
    progress_->step(kibibytes(piece.size()));
  }
}

std::string Message::next_piece() {
  std::string piece(piece_bytes, '\0');
  piece.resize(std::fread(piece.data(), 1, piece.size(), file_.get()));
  if (std::ferror(file_.get()) != 0) fail("read");
  return piece;
}

void Message::fail(const std::string& action) const {
  const std::string cause = std::strerror(errno);
  throw Error{Status::bad_input, "cannot " + action + " " + path_ + ": " + cause};
}

}  // namespace sim
