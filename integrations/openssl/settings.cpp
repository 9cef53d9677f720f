#include "settings.h"

#include <openssl/core_dispatch.h>
#include <openssl/params.h>

#include <cstdlib>

#include "errors.h"

namespace provider {

namespace {

std::string given_or(const char* text, const std::string& otherwise) {
  return text != nullptr && *text != '\0' ? text : otherwise;
}

}  // namespace

Settings::Settings(const OSSL_CORE_HANDLE* handle, const OSSL_DISPATCH* core) {
  char *device = nullptr, *log = nullptr;
  OSSL_PARAM section[] = {OSSL_PARAM_construct_utf8_ptr("device", &device, 0),
                          OSSL_PARAM_construct_utf8_ptr("log", &log, 0),
                          OSSL_PARAM_construct_end()};
  for (; core->function_id != 0; ++core) {
    if (core->function_id != OSSL_FUNC_CORE_GET_PARAMS) continue;
    require(OSSL_FUNC_core_get_params(core)(handle, section) == 1);
  }
  device_ = given_or(device, device_);
  log_ = given_or(log, log_);
}

// Like OpenSSL's own variables, these do not steer a set-user-ID program.
std::string Settings::device() const { return given_or(secure_getenv("PKCORE_DEVICE"), device_); }
std::string Settings::log() const { return given_or(secure_getenv("PKCORE_LOG"), log_); }

}  // namespace provider
