// Calls the driver with secrets, for `make constant-time`. With the argument `branch` or `index` it
// leaks one instead, which Valgrind must report.
#include <cstdio>
#include <cstdlib>
#include <initializer_list>
#include <string_view>

#include "tb_cpp/constant_time/mock.h"

#define EXPECT(status, call) expect(status, call, #call, __LINE__)
#define OK(call) EXPECT(PK_OK, call)

namespace {

using tb::Mock;
using tb::Port;

enum class Key { bytes, stored, sealed };

struct Setting {
  Port port = Port::mapped;
  size_t misalignment = 0;
  int extra_bytes = 0;  // by which a number is longer than it should be
};

constexpr size_t kLongMessage = PK_ED25519_HELD_BYTES + 37;
constexpr unsigned kSecretSlot = 15;  // the driver's PK_SECRET

unsigned calls = 0;

class Caller {
 public:
  explicit Caller(Setting setting, uint32_t capabilities = Mock::kFull)
      : setting_(setting), mock_(capabilities) {
    const pk_platform platform = mock_.platform(setting.port);
    OK(pk_init(device_, &platform));
    if ((device_->mapped != nullptr) != (setting.port == Port::mapped)) {
      fail(__LINE__, "the driver has taken another port");
    }
  }

  void everything() {
    arithmetic();
    hashes();
    raw_points();
    deferred();
    private_keys(Key::bytes);
    private_keys(Key::stored);
    private_keys(Key::sealed);
    OK(pk_set_blinding(device_, 1));
    private_keys(Key::bytes);
    private_keys(Key::stored);
    OK(pk_set_blinding(device_, 0));
    arithmetic();  // while the driver keeps copies of public numbers
    refusals();
    OK(pk_erase_key(device_, 0));
    OK(pk_zeroize(device_));
  }

  void curves(Key kind) {
    for (const pk_curve* curve : {&pk_p256, &pk_p521, &pk_k163}) {
      ecdsa(curve, kind);
      ecdh(curve, kind);
      if (kind != Key::sealed) new_keys(curve);
    }
  }

  // A word of a key, as the driver has written it.
  uint32_t written_secret() {
    OK(pk_store_key(device_, 0, secret(32)));
    return mock_.slot(kSecretSlot);
  }

  // A byte of a shared secret, as the driver has read it.
  uint8_t read_secret() {
    uint8_t* shared = out(32);
    OK(pk_x25519(device_, secret(32), known(32), shared));
    return shared[0];
  }

 private:
  // ---- Operands and results ----

  [[noreturn]] void fail(int line, const char* what, const char* detail = "") const {
    std::fprintf(stderr, "%s:%d: %s%s (port %d, misalignment %zu, extra bytes %d)\n", __FILE__,
                 line, what, detail, static_cast<int>(setting_.port), setting_.misalignment,
                 setting_.extra_bytes);
    std::exit(1);
  }

  // An output that is not secret would mean that the marks get lost on the way.
  void expect(pk_status expected, pk_status status, const char* call, int line) {
    ++calls;
    if (status != expected) {
      std::fprintf(stderr, "%s\n", call);
      fail(line, "the call returned ", pk_status_name(status));
    }
    if (status == PK_PENDING) return;
    for (; outputs_ > 0; --outputs_) {
      const pk_number output = output_[outputs_ - 1];
      if (status == PK_OK && !tb_is_secret(output.bytes, output.length)) {
        fail(line, "an output is not marked as secret by memcheck: ", call);
      }
    }
  }

  // The buffers take turns, and there are more than any call has operands.
  uint8_t* buffer(size_t length, uint8_t value) {
    uint8_t* bytes = buffers_[next_buffer_++ % kBuffers] + setting_.misalignment;
    std::memset(bytes, value, length);
    return bytes;
  }

  pk_number known(size_t length) { return pk_bytes(buffer(length, 1), length); }

  // Memcheck follows the marks whatever the value is, and zeros fit everywhere.
  pk_number secret(size_t length, uint8_t value = 0) {
    uint8_t* bytes = buffer(length, value);
    tb_mark_secret(bytes, length);
    return pk_bytes(bytes, length);
  }

  // It is short, or its leading zeros are secret too.
  pk_number number(size_t length) { return secret(length + setting_.extra_bytes); }

  pk_point point(const pk_curve* curve) {
    return {number(pk_field_bytes(curve)), number(pk_field_bytes(curve))};
  }

  uint8_t* out(size_t length) {
    uint8_t* bytes = buffer(length, 0);
    output_[outputs_++] = pk_bytes(bytes, length);
    return bytes;
  }

  pk_number stored(size_t length, unsigned index = 0) {
    OK(pk_store_key(device_, index, secret(length)));
    return pk_stored_key(index);
  }

  // For a sealed key it goes through every way of making one.
  pk_number key(Key kind, pk_use use, const pk_curve* curve = nullptr) {
    const size_t length = curve != nullptr ? pk_order_bytes(curve) : PK_25519_BYTES;
    if (kind == Key::stored) return stored(length);
    if (kind == Key::bytes) {
      const size_t given = curve != nullptr ? length + setting_.extra_bytes : length;
      tb_mark_secret(key_ + setting_.misalignment, given);
      return pk_bytes(key_ + setting_.misalignment, given);
    }
    OK(pk_seal_key(device_, 0, use, curve, key(Key::bytes, use, curve)));
    OK(pk_seal_key(device_, 1, use, curve, key(Key::stored, use, curve)));
    OK(pk_generate_sealed_key(device_, 2, use, curve));
    OK(pk_derive_sealed_key(device_, 3, use, curve, secret(13)));
    return pk_sealed_key(0);
  }

  // ---- Private keys ----

  void private_keys(Key kind) {
    curves(kind);
    rsa(256, kind);
    rsa(129, kind);
    x25519(kind);
    ed25519(kind);
  }

  void ecdsa(const pk_curve* curve, Key kind) {
    const size_t field = pk_field_bytes(curve), order = pk_order_bytes(curve);
    const pk_number d = key(kind, PK_FOR_ECDSA, curve);
    OK(pk_public_key(device_, curve, d, out(field), out(field)));
    OK(pk_sign(device_, curve, d, secret(20), out(order), out(order)));
    if (device_->capabilities == Mock::kFull) {
      OK(pk_prepare_curve(device_, curve));
      OK(pk_sign_deterministic(device_, curve, d, PK_SHA512, secret(64), number(32), out(order),
                               out(order)));
    }
    if (kind == Key::sealed) return;
    const pk_number k = kind == Key::stored ? stored(order, 1) : number(order);
    OK(pk_sign_with_nonce(device_, curve, d, secret(67), k, out(order), out(order)));
  }

  void ecdh(const pk_curve* curve, Key kind) {
    const pk_number d = key(kind, PK_FOR_ECDH, curve);
    OK(pk_ecdh(device_, curve, d, point(curve), out(pk_field_bytes(curve))));
    OK(pk_ecdh_cofactor(device_, curve, d, point(curve), out(pk_field_bytes(curve))));
  }

  void new_keys(const pk_curve* curve) {
    const size_t field = pk_field_bytes(curve);
    OK(pk_generate_key(device_, curve, out(pk_order_bytes(curve)), out(field), out(field)));
    OK(pk_generate_stored_key(device_, curve, 0, out(field), out(field)));
  }

  pk_rsa_key rsa_key(size_t length, Key kind) {
    pk_rsa_key key = {};
    unsigned index = 0;
    for (pk_number* value : {&key.p, &key.q, &key.dp, &key.dq, &key.q_inverse}) {
      *value = kind == Key::stored ? stored((length + 1) / 2, index++) : number((length + 1) / 2);
    }
    key.n = known(length);
    key.e = known(3);
    return key;
  }

  void rsa(size_t length, Key kind) {
    pk_rsa_key key = rsa_key(length, kind);
    if (kind == Key::sealed) {
      OK(pk_seal_rsa_key(device_, 4, &key));
      key = pk_sealed_rsa_key(4, key.n);
    } else {
      OK(pk_prepare_rsa_key(device_, &key));
    }
    OK(pk_rsa_private(device_, &key, number(length), out(length)));
  }

  void x25519(Key kind) {
    const pk_number k = key(kind, PK_FOR_X25519);
    OK(pk_prepare_25519(device_));
    OK(pk_x25519(device_, k, secret(32), out(32)));
    OK(pk_x25519_exchange(device_, k, secret(32), out(32)));
    OK(pk_x25519_public_key(device_, k, out(32)));
    OK(pk_x25519_generate_key(device_, out(32), out(32)));
    OK(pk_x25519_generate_stored_key(device_, 0, out(32)));
  }

  void ed25519(Key kind) {
    const pk_number seed = key(kind, PK_FOR_ED25519);
    if (kind != Key::sealed) OK(pk_prepare_ed25519_key(device_, seed));
    OK(pk_ed25519_public_key(device_, seed, out(32)));
    OK(pk_ed25519_sign(device_, nullptr, seed, secret(kLongMessage), out(64)));
    for (const auto variant : {PK_ED25519, PK_ED25519_CTX, PK_ED25519_PH, PK_ED25519_PREHASHED}) {
      const pk_ed25519_mode mode = {variant, secret(variant == PK_ED25519 ? 0 : 7)};
      const pk_number message = variant == PK_ED25519_PREHASHED ? secret(64) : number(64);
      OK(pk_ed25519_sign(device_, &mode, seed, message, out(64)));
    }
    const pk_ed25519_mode mode = {PK_ED25519_CTX, secret(7)};
    OK(pk_ed25519_sign_begin(device_, &mode, seed));
    OK(pk_ed25519_sign_update(device_, number(64)));
    OK(pk_ed25519_sign_rewind(device_, &mode));
    OK(pk_ed25519_sign_update(device_, number(64)));
    OK(pk_ed25519_sign_finish(device_, out(64)));
    OK(pk_ed25519_generate_key(device_, out(32), out(32)));
    OK(pk_ed25519_generate_stored_key(device_, 0, out(32)));
  }

  // ---- The rest ----

  // All but RSA's modulus is secret.
  void arithmetic() {
    for (const size_t length : {32, 67, PK_MAX_BYTES}) {
      for (const auto combine : {pk_add, pk_subtract, pk_multiply, pk_montgomery_multiply}) {
        OK(combine(device_, secret(length), number(length), number(length), out(length)));
      }
      OK(pk_reduce(device_, secret(length), number(2 * length), out(length)));
      OK(pk_power(device_, secret(length), number(length), number(length), out(length)));
      const pk_number e = stored(length);
      OK(pk_power(device_, secret(length), number(length), e, out(length)));
      OK(pk_rsa_public(device_, known(length), known(3), number(length), out(length)));
    }
    OK(pk_store_key(device_, 0, number(PK_MAX_BYTES)));
    OK(pk_prepare_rsa_modulus(device_, known(32)));
    OK(pk_rsa_public(device_, known(32), known(3), number(32), out(32)));
  }

  void raw_points() {
    for (const pk_curve* curve : {&pk_p256, &pk_p521, &pk_k163, &pk_b163}) {
      const size_t field = pk_field_bytes(curve);
      int infinity = 0;
      OK(pk_point_multiply(device_, curve, number(field), point(curve), out(field), out(field),
                           &infinity));
      OK(pk_point_double_multiply(device_, curve, number(field), point(curve), number(field),
                                  point(curve), out(field), out(field), &infinity));
    }
  }

  void hashes() {
    for (const pk_sha sha : {PK_SHA224, PK_SHA512}) {
      const size_t digest = pk_digest_bytes(sha);
      pk_hash_context context;
      OK(pk_hash(device_, sha, number(200), out(digest)));
      OK(pk_hash_begin(device_, &context, sha));
      OK(pk_hash_update(device_, &context, number(200)));
      OK(pk_hash_update(device_, &context, number(200)));
      OK(pk_hash_finish(device_, &context, out(digest)));
      OK(pk_hash_to_key(device_, sha, secret(kLongMessage), 2));
      OK(pk_hash_to_key(device_, sha, stored(21, 1), 2));
      hmac(sha, number(32));
      hmac(sha, number(PK_MAX_BYTES + 8));
      hmac(sha, stored(21));
    }
  }

  void hmac(pk_sha sha, pk_number key) {
    OK(pk_hmac(device_, sha, key, number(600), out(pk_digest_bytes(sha))));
    OK(pk_hmac_begin(device_, sha, key));
    OK(pk_hmac_update(device_, number(64)));
    OK(pk_hmac_finish(device_, out(pk_digest_bytes(sha))));
    OK(pk_hmac_to_key(device_, sha, key, number(64), 2));
    OK(pk_hmac_to_key(device_, sha, key, stored(21, 1), 2));
  }

  void start_deferred() {
    pk_defer(device_);
    EXPECT(PK_PENDING, pk_ecdh(device_, &pk_p256, number(32), point(&pk_p256), out(32)));
  }

  void deferred() {
    start_deferred();
    OK(pk_finish(device_));
    start_deferred();
    mock_.run();
    OK(pk_poll(device_));
    start_deferred();
    outputs_ = 0;
    OK(pk_abort(device_));
  }

  // The other side of the two verdicts that the driver may branch on.
  void refusals() {
    EXPECT(PK_OUT_OF_RANGE, pk_public_key(device_, &pk_p256, secret(35, 1), out(32), out(32)));
    EXPECT(PK_BAD_NONCE, pk_sign_with_nonce(device_, &pk_p521, secret(66), secret(64),
                                            secret(66, 2), out(66), out(66)));
    const pk_rsa_key key = pk_sealed_rsa_key(4, known(129));
    mock_.receipt_error = 1;
    EXPECT(PK_FAULT, pk_rsa_private(device_, &key, number(129), out(129)));
  }

  static constexpr size_t kBuffers = 16;

  Setting setting_;
  Mock mock_;
  pk_device* device_ = &mock_.device;
  alignas(4) uint8_t buffers_[kBuffers][(kLongMessage + 7) / 4 * 4] = {};
  alignas(4) uint8_t key_[PK_MAX_CURVE_BYTES + 4] = {};
  size_t next_buffer_ = 0, outputs_ = 0;
  pk_number output_[PK_MAX_OUTPUTS] = {};
};

volatile uint8_t table[256];

[[gnu::noinline]] void planted_branch() {
  if (Caller({}).written_secret() & 1) table[0] = 1;
}

[[gnu::noinline]] void planted_index() { table[0] = table[Caller({}).read_secret()]; }

void call_everything() {
  // Without them, the driver signs by a program of plain steps.
  constexpr uint32_t kProtocols = 1U << PK_CAPABILITIES_PROTOCOLS | 1U << PK_CAPABILITIES_VAULT;
  for (const Port port : {Port::mapped, Port::callbacks, Port::read_words}) {
    for (const size_t misalignment : {0, 1}) {
      for (const int extra_bytes : {0, -1, 3}) {
        const Setting setting = {port, misalignment, extra_bytes};
        Caller(setting).everything();
        Caller(setting, Mock::kFull & ~kProtocols).curves(Key::bytes);
      }
    }
  }
  std::printf("%u calls\n", calls);
}

}  // namespace

int main(int argc, char** argv) {
  const std::string_view leak = argc > 1 ? argv[1] : "";
  (leak == "branch" ? planted_branch : leak == "index" ? planted_index : call_everything)();
}
