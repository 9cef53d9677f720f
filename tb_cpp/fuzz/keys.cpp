// libFuzzer's entry to the readers of key files and signatures. They may throw nothing but Error.
#include <cstdint>
#include <cstdlib>

#include "sim/base/curve.h"
#include "sim/base/status.h"
#include "sim/protocols/keys/signature.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const std::string bytes{reinterpret_cast<const char*>(data), size};
  const golden::Curve* p224 = &sim::curve_named("P-224");
  using enum sim::SignatureFormat;
  for (const auto format : {der, raw, hex, base64}) {
    name_signature_form(bytes, format, sim::CurveKey{p224});
    name_signature_form(bytes, format, sim::Key25519{sim::Curve25519::ed25519});
  }
  using enum sim::KeyUse;
  for (const auto& [use, curve] : {std::pair<sim::KeyUse, sim::AnyCurve>{as_private, {}},
                                   {as_public, {}},
                                   {as_public, p224},
                                   {as_public, sim::Curve25519::x25519}}) {
    try {
      const sim::Key key = parse_key(bytes, "f", use, curve);
      const auto* on_curve = std::get_if<sim::CurveKey>(&key);
      if (on_curve != nullptr && !on_curve->secret && !on_curve->point && !on_curve->compressed)
        std::abort();
      const auto* on_25519 = std::get_if<sim::Key25519>(&key);
      if (on_25519 != nullptr &&
          on_25519->secret.value_or(on_25519->point.value_or("")).size() != 32)
        std::abort();
    } catch (const sim::Error& error) {
      if (!std::string_view{error.what()}.starts_with("f ")) std::abort();
    }
  }
  return 0;
}
