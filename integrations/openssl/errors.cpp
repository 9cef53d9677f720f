#include "errors.h"

#include <openssl/err.h>

namespace provider {

namespace {

constexpr ERR_STRING_DATA text(Reason reason, const char* words) {
  return {ERR_PACK(0, 0, static_cast<int>(reason)), words};
}

// libcrypto keeps pointers to these, which is one reason why the module is never unloaded.
int register_library() {
  static ERR_STRING_DATA texts[] = {
      {0, "pkcore"},
      text(Reason::cannot_open, "cannot open the device"),
      text(Reason::device_failed, "the device failed"),
      text(Reason::refused, "the device refused an operand"),
      text(Reason::bad_signature, "bad signature"),
      text(Reason::short_buffer, "output buffer too small"),
      text(Reason::cannot_log, "cannot write the log"),
      text(Reason::libcrypto, "a call of libcrypto failed"),
      text(Reason::internal, "internal error"),
      {0, nullptr},
  };
  const int library = ERR_get_next_error_library();
  texts[0].error = ERR_PACK(library, 0, 0);
  ERR_load_strings(library, texts);
  return library;
}

}  // namespace

void require(bool succeeded) {
  if (!succeeded) throw Failure{Reason::libcrypto};
}

void require_room(size_t room, size_t needed) {
  if (room < needed) throw Failure{Reason::short_buffer, std::to_string(needed) + " bytes needed"};
}

void report(const std::exception& error) noexcept {
  static const int library = register_library();
  const auto* failure = dynamic_cast<const Failure*>(&error);
  const Reason reason = failure != nullptr ? failure->reason : Reason::internal;
  ERR_new();
  ERR_set_debug(__FILE__, __LINE__, __func__);
  ERR_set_error(library, static_cast<int>(reason), "%s", error.what());
}

}  // namespace provider
