// The process's one accelerator, which all threads and all loads of the provider share.
#pragma once

#include <functional>

#include "pkcore.h"
#include "settings.h"

namespace provider {

using DriverCall = std::function<pk_status(pk_device*)>;

// Makes one call of the driver, and logs it as `operation` on a key of `key_type`. Opens the device
// if need be. False if the device lacks the engine, the curve or the size. Throws Failure if it
// refuses, or if it fails: it is then closed, and the next call opens it again.
bool on_device(const Settings& settings, const char* operation, const char* key_type,
               const DriverCall& call);

// Zeroizes the device, and leaves it to other programs.
void close_device();

}  // namespace provider
