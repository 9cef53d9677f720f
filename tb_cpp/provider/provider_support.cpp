#include "tb_cpp/provider/provider_support.h"

#include <openssl/decoder.h>
#include <openssl/err.h>
#include <openssl/provider.h>
#include <openssl/x509.h>

#include <filesystem>
#include <fstream>
#include <sstream>

#include "sim/base/octets.h"
#include "tb_cpp/support/modular_support.h"

namespace tb::provider {

namespace {

using sim::unsigned_data;
using sim::openssl::own;
using sim::openssl::require;

void apply(EVP_PKEY_CTX* context, const Options& options) {
  for (const auto& [name, value] : options) {
    require(EVP_PKEY_CTX_ctrl_str(context, name.c_str(), value.c_str()) > 0);
  }
}

// Asks for the size first, as programs do.
template <class Call>
Result output_of(Call call) {
  size_t length = 0;
  if (call(nullptr, &length) <= 0) return {};
  std::string output(length, '\0');
  if (call(reinterpret_cast<unsigned char*>(output.data()), &length) <= 0) return {};
  return output.substr(0, length);
}

template <auto transform>
Result transformed(const Context& context, const std::string& input) {
  return output_of([&](unsigned char* out, size_t* length) {
    return transform(context.get(), out, length, unsigned_data(input), input.size());
  });
}

template <auto begin>
Signer begun(OSSL_LIB_CTX* library, const Key& key, const char* hash, const Options& options) {
  Signer signer = own(EVP_MD_CTX_new(), EVP_MD_CTX_free);
  EVP_PKEY_CTX* context = nullptr;
  require(begin(signer.get(), &context, hash, library, nullptr, key.get(), nullptr) == 1);
  apply(context, options);
  return signer;
}

}  // namespace

std::string modules_folder() { return std::filesystem::absolute("build/ossl-modules"); }

std::string errors() {
  std::string text;
  const auto append = [](const char* line, size_t length, void* all) {
    static_cast<std::string*>(all)->append(line, length);
    return 1;
  };
  ERR_print_errors_cb(append, &text);
  return text;
}

std::string take_log(const std::string& path) {
  std::ifstream file{path};
  std::string all;
  for (std::string line; std::getline(file, line);) {
    std::istringstream words{line};
    std::string operation, type;
    unsigned cycles = 0;
    words >> operation >> type >> cycles;
    if (cycles == 0 || !words.eof()) throw std::runtime_error{"a bad line in the log: " + line};
    all.append(all.empty() ? "" : ", ").append(operation).append(" ").append(type);
  }
  std::filesystem::remove(path);
  return all;
}

std::string seeded_key(const std::string& type) {
  if (type == "RSA") return private_key_der(random_rsa_key(512, 512));
  if (type == "X25519") return private_key_der(sim::Curve25519::x25519, random_string(32));
  if (type == "ED25519") return private_key_der(sim::Curve25519::ed25519, random_string(32));
  const golden::Curve& curve = sim::curve_named(type);
  return private_key_der(curve, random_secret(curve));
}

Library::Library() { load("default"); }

Library::~Library() {
  for (OSSL_PROVIDER* provider : providers_) OSSL_PROVIDER_unload(provider);
  OSSL_LIB_CTX_free(library_);
}

void Library::load(const char* provider) {
  OSSL_PROVIDER_set_default_search_path(library_, modules_folder().c_str());
  providers_.push_back(OSSL_PROVIDER_load(library_, provider));
  require(providers_.back() != nullptr);
}

Key Library::key(const std::string& der) const {
  EVP_PKEY* key = nullptr;
  const auto decoder =
      own(OSSL_DECODER_CTX_new_for_pkey(&key, "DER", nullptr, nullptr, 0, library_, nullptr),
          OSSL_DECODER_CTX_free);
  const unsigned char* next = unsigned_data(der);
  size_t length = der.size();
  OSSL_DECODER_from_data(decoder.get(), &next, &length);
  return own(key, EVP_PKEY_free);
}

Key Library::from_values(const char* type, OSSL_PARAM* values) const {
  const Context context =
      own(EVP_PKEY_CTX_new_from_name(library_, type, nullptr), EVP_PKEY_CTX_free);
  require(EVP_PKEY_fromdata_init(context.get()) > 0);
  EVP_PKEY* key = nullptr;
  EVP_PKEY_fromdata(context.get(), &key, EVP_PKEY_KEYPAIR, values);
  return own(key, EVP_PKEY_free);
}

Key Library::generate(const char* type, const Options& options) const {
  const Context context =
      own(EVP_PKEY_CTX_new_from_name(library_, type, nullptr), EVP_PKEY_CTX_free);
  require(EVP_PKEY_keygen_init(context.get()) > 0);
  apply(context.get(), options);
  EVP_PKEY* key = nullptr;
  EVP_PKEY_keygen(context.get(), &key);
  return {key, EVP_PKEY_free};
}

Context Library::context(const Key& key, int (*begin)(EVP_PKEY_CTX*),
                         const Options& options) const {
  Context context =
      own(EVP_PKEY_CTX_new_from_pkey(library_, key.get(), nullptr), EVP_PKEY_CTX_free);
  require(begin(context.get()) > 0);
  apply(context.get(), options);
  return context;
}

Signer Library::signer(const Key& key, const char* hash, const Options& options) const {
  return begun<EVP_DigestSignInit_ex>(library_, key, hash, options);
}

Result Library::sign(const Key& key, const char* hash, const std::string& message,
                     const Options& options) const {
  const Signer context = signer(key, hash, options);
  return output_of([&](unsigned char* out, size_t* length) {
    return EVP_DigestSign(context.get(), out, length, unsigned_data(message), message.size());
  });
}

bool Library::verify(const Key& key, const char* hash, const std::string& message,
                     const std::string& signature, const Options& options) const {
  return EVP_DigestVerify(begun<EVP_DigestVerifyInit_ex>(library_, key, hash, options).get(),
                          unsigned_data(signature), signature.size(), unsigned_data(message),
                          message.size()) == 1;
}

Result Library::sign_digest(const Key& key, const std::string& digest,
                            const Options& options) const {
  return transformed<EVP_PKEY_sign>(context(key, EVP_PKEY_sign_init, options), digest);
}

bool Library::verify_digest(const Key& key, const std::string& digest, const std::string& signature,
                            const Options& options) const {
  return EVP_PKEY_verify(context(key, EVP_PKEY_verify_init, options).get(),
                         unsigned_data(signature), signature.size(), unsigned_data(digest),
                         digest.size()) == 1;
}

Result Library::derive(const Key& key, const Key& peer, const Options& options) const {
  const Context exchange = context(key, EVP_PKEY_derive_init, options);
  if (EVP_PKEY_derive_set_peer_ex(exchange.get(), peer.get(), 0) <= 0) return {};
  return output_of([&](unsigned char* out, size_t* length) {
    return EVP_PKEY_derive(exchange.get(), out, length);
  });
}

Result Library::encrypt(const Key& key, const std::string& message, const Options& options) const {
  return transformed<EVP_PKEY_encrypt>(context(key, EVP_PKEY_encrypt_init, options), message);
}

Result Library::decrypt(const Key& key, const std::string& ciphertext,
                        const Options& options) const {
  return transformed<EVP_PKEY_decrypt>(context(key, EVP_PKEY_decrypt_init, options), ciphertext);
}

Accelerated::Accelerated(const std::string& device) {
  setenv("PKCORE_DEVICE", device.c_str(), 1);
  setenv("PKCORE_LOG", (dir / "log").c_str(), 1);
  load("pkcore");
  require(EVP_set_default_properties(get(), "?provider=pkcore") == 1);
  errors();
}

Key Accelerated::imported(const std::string& der) const {
  const Key decoded = key(der);
  OSSL_PARAM* exported = nullptr;
  EVP_PKEY_todata(decoded.get(), EVP_PKEY_KEYPAIR, &exported);
  return from_values(EVP_PKEY_get0_type_name(decoded.get()), own(exported, OSSL_PARAM_free).get());
}

Result finish(const Signer& signer) {
  return output_of([&](unsigned char* out, size_t* length) {
    return EVP_DigestSignFinal(signer.get(), out, length);
  });
}

std::string private_der(const Key& key) {
  return output_of([&](unsigned char* out, size_t* length) {
           return *length = std::max(0, i2d_PrivateKey(key.get(), out != nullptr ? &out : nullptr));
         })
      .value();
}

}  // namespace tb::provider
