// The accelerator's SHA-2, X25519 and Ed25519, behind the engines' interfaces.
#include "driver/pkcore_registers.h"
#include "sim/accelerator/bus_engines.h"
#include "sim/accelerator/driver_values.h"
#include "sim/base/octets.h"

namespace sim {

namespace {

using std::string_view;

// The calls of the driver that make up one operation. After a refusal the rest are left out.
class Calls {
 public:
  explicit Calls(Accelerator& accelerator) : accelerator_{accelerator} {}

  template <class Function, class... Arguments>
  Calls& run(Function function, Arguments... arguments) {
    if (last_.code != PK_OK) return *this;
    last_ = accelerator_.call(function, arguments...);
    if (last_.cycles) cycles_ = cycles_.value_or(0) + *last_.cycles;
    return *this;
  }

  // One call for each piece, which is its last argument.
  template <class Function, class... Arguments>
  Calls& feed(Message& message, Function function, Arguments... arguments) {
    if (last_.code != PK_OK) return *this;
    message.read([&](string_view piece) { run(function, arguments..., driver_bytes(piece)); });
    return *this;
  }

  // The last call, whose last argument is its output.
  template <class Function, class... Arguments>
  BytesReply output(size_t length, Function function, Arguments... arguments) {
    std::string bytes(length, '\0');
    run(function, arguments..., writable_data(bytes));
    return reply(bytes);
  }

  BytesReply digest(pk_sha sha, Message& message) {
    const size_t length = pk_digest_bytes(sha);
    if (message.whole()) return output(length, pk_hash, sha, driver_bytes(*message.whole()));
    pk_hash_context context{};
    run(pk_hash_begin, &context, sha).feed(message, pk_hash_update, &context);
    return output(length, pk_hash_finish, &context);
  }

  BytesReply reply(const std::string& bytes = "") const { return {last_.status, bytes, cycles_}; }
  VerifyReply verdict() const { return {last_.status, last_.valid(), cycles_}; }

 private:
  Accelerator& accelerator_;
  Accelerator::Reply last_;
  std::optional<uint64_t> cycles_;
};

void require(const Accelerator& accelerator, unsigned capability, const std::string& what) {
  if (!accelerator.has(capability)) throw no_engine_for(what);
}

class BusHash : public HashEngine {
 public:
  explicit BusHash(const Setup& setup) : accelerator_{accelerator_for(setup, 0)} {
    require(*accelerator_, PK_CAPABILITIES_SHA2, "SHA-2");
  }

  BytesReply digest(int bits, Message& message) override {
    return Calls{*accelerator_}.digest(driver_sha(bits), message);
  }

  BytesReply hmac(int bits, string_view key, string_view message) override {
    return Calls{*accelerator_}.output(bits / 8, pk_hmac, driver_sha(bits), driver_bytes(key),
                                       driver_bytes(message));
  }

  void close_wave() override { accelerator_->close_wave(); }

 private:
  std::shared_ptr<Accelerator> accelerator_;
};

// A mode and a message as the driver takes them. Ed25519ph's message is hashed first if it is not
// in memory.
struct Operands {
  Operands(Calls& calls, const Ed25519Mode& given, Message& message)
      : mode{given.prehashed         ? PK_ED25519_PREHASHED
             : given.prehash         ? PK_ED25519_PH
             : given.context.empty() ? PK_ED25519
                                     : PK_ED25519_CTX,
             driver_bytes(given.context)},
        whole{message.whole()} {
    if (whole || !given.prehash) return;
    whole = calls.digest(PK_SHA512, message).bytes;
    mode.variant = PK_ED25519_PREHASHED;
  }

  pk_ed25519_mode mode;
  std::optional<std::string> whole;
};

class Bus25519 : public Protocols25519 {
 public:
  explicit Bus25519(const Setup& setup) : accelerator_{accelerator_for(setup, 0)} {
    require(*accelerator_, PK_CAPABILITIES_CURVE25519, "X25519 and Ed25519");
  }

  uint64_t prepare() override { return calls().run(pk_prepare_25519).reply().cycles.value_or(0); }

  uint64_t prepare_key(string_view seed) override {
    return hashing().run(pk_prepare_ed25519_key, driver_bytes(seed)).reply().cycles.value_or(0);
  }

  BytesReply x25519(string_view k, string_view u) override {
    return calls().output(PK_25519_BYTES, pk_x25519, driver_bytes(k), driver_bytes(u));
  }

  BytesReply x25519_public_key(string_view k) override {
    return calls().output(PK_25519_BYTES, pk_x25519_public_key, driver_bytes(k));
  }

  BytesReply x25519_exchange(string_view k, string_view peer) override {
    return with_key(PK_FOR_X25519, k, [&](pk_number key) {
      return calls().output(PK_25519_BYTES, pk_x25519_exchange, key, driver_bytes(peer));
    });
  }

  BytesReply public_key(string_view seed) override {
    return hashing().output(PK_25519_BYTES, pk_ed25519_public_key, driver_bytes(seed));
  }

  BytesReply validate(string_view public_key) override {
    return calls().run(pk_ed25519_validate_public_key, driver_bytes(public_key)).reply();
  }

  BytesReply sign(string_view seed, const Ed25519Mode& given, Message& message) override {
    return with_key(PK_FOR_ED25519, seed, [&](pk_number key) {
      Calls calls = hashing();
      const auto [mode, whole] = Operands{calls, given, message};
      if (whole) {
        return calls.output(PK_ED25519_SIGNATURE_BYTES, pk_ed25519_sign, &mode, key,
                            driver_bytes(*whole));
      }
      return calls.run(pk_ed25519_sign_begin, &mode, key)
          .feed(message, pk_ed25519_sign_update)
          .run(pk_ed25519_sign_rewind, &mode)
          .feed(message, pk_ed25519_sign_update)
          .output(PK_ED25519_SIGNATURE_BYTES, pk_ed25519_sign_finish);
    });
  }

  VerifyReply verify(string_view public_key, const Ed25519Mode& given, Message& message,
                     string_view signature) override {
    Calls calls = hashing();
    const auto [mode, whole] = Operands{calls, given, message};
    const pk_number key = driver_bytes(public_key), claim = driver_bytes(signature);
    if (whole)
      return calls.run(pk_ed25519_verify, &mode, key, driver_bytes(*whole), claim).verdict();
    pk_ed25519_verifier verifier{};
    return calls.run(pk_ed25519_verify_begin, &verifier, &mode, key, claim)
        .feed(message, pk_hash_update, &verifier.hash)
        .run(pk_ed25519_verify_finish, &verifier)
        .verdict();
  }

  SealedCycles sealed_cycles() const override { return accelerator_->sealed_cycles; }
  void close_wave() override { accelerator_->close_wave(); }

 private:
  Calls calls() { return Calls{*accelerator_}; }

  BytesReply with_key(pk_use purpose, string_view key,
                      const std::function<BytesReply(pk_number)>& use) {
    std::optional<BytesReply> reply;
    const auto sealing =
        accelerator_->with_key(purpose, nullptr, driver_bytes(key), [&](pk_number it) {
          reply = use(it);
          return Accelerator::Reply{};
        });
    return reply.value_or(BytesReply{sealing.status, "", sealing.cycles});
  }

  Calls hashing() {
    require(*accelerator_, PK_CAPABILITIES_SHA2, "SHA-512, which Ed25519 needs");
    return calls();
  }

  std::shared_ptr<Accelerator> accelerator_;
};

}  // namespace

std::unique_ptr<HashEngine> bus_hash(const Setup& setup) {
  return std::make_unique<BusHash>(setup);
}

std::unique_ptr<Protocols25519> bus_25519(const Setup& setup) {
  return std::make_unique<Bus25519>(setup);
}

}  // namespace sim
