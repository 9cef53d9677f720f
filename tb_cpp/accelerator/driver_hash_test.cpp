// SHA-2, HMAC and derived keys, through the driver and the bus.
#include <set>

#include "golden/sha2.h"
#include "tb_cpp/accelerator/accelerator_support.h"
#include "tb_cpp/support/rfc_vectors.h"

using tb::bits_of, tb::in, tb::out, tb::random_string;

namespace {

struct Hashing {
  std::string hash(pk_sha sha, const std::string& message) const {
    std::string digest(pk_digest_bytes(sha), 0);
    REQUIRE(pk_hash(device, sha, in(message), out(digest)) == PK_OK);
    return digest;
  }
  std::string finish(const pk_hash_context& context, pk_sha sha) const {
    std::string digest(pk_digest_bytes(sha), 0);
    REQUIRE(pk_hash_finish(device, &context, out(digest)) == PK_OK);
    return digest;
  }
  std::string hmac(pk_sha sha, pk_number key, const std::string& message) const {
    std::string tag(pk_digest_bytes(sha), 0);
    REQUIRE(pk_hmac(device, sha, key, in(message), out(tag)) == PK_OK);
    return tag;
  }
  // A stored key shows only in what it does.
  bool holds(unsigned index, const std::string& key) const {
    return hmac(PK_SHA512, pk_stored_key(index), "") == golden::hmac_sha2(512, key, "");
  }

  tb::Accelerator accelerator;
  pk_device* device = accelerator.device();
  std::string result = std::string(64, 0);
};

}  // namespace

TEST_CASE_METHOD(Hashing, "the driver hashes messages at the edges of blocks, slots and programs") {
  for (const pk_sha sha : tb::all_shas) {
    for (const size_t length : {0, 1, 55, 56, 63, 64, 111, 112, 127, 128, 511, 512, 513, 1024, 1025,
                                1537, 4096, 4097, 8195}) {
      CAPTURE(sha, length);
      const std::string message = random_string(length),
                        digest = golden::sha2(bits_of(sha), message);
      CHECK(hash(sha, message) == digest);

      pk_hash_context context;
      REQUIRE(pk_hash_begin(device, &context, sha) == PK_OK);
      for (const pk_number piece : tb::pieces(message, static_cast<int>(length) * 3 / 4 + 1)) {
        REQUIRE(pk_hash_update(device, &context, piece) == PK_OK);
      }
      CHECK(finish(context, sha) == digest);
    }
  }
}

TEST_CASE_METHOD(Hashing,
                 "a long message takes at most 1.5 engine cycles a byte, over all programs") {
  const std::string message = random_string(16'384);
  for (const pk_sha sha : {PK_SHA256, PK_SHA512}) {
    hash(sha, message);
    CHECK(pk_engine_cycles(device) <= message.size() * 3 / 2);
    CHECK(pk_engine_cycles(device) > message.size() / pk_block_bytes(sha) * 64);
    CHECK(pk_program_cycles(device) > pk_engine_cycles(device));
  }
}

TEST_CASE_METHOD(Hashing, "hashes are fed in turn, copied, and resumed on another device") {
  Hashing other;
  for (const pk_sha sha : tb::all_shas) {
    const size_t block = pk_block_bytes(sha);
    std::array<pk_hash_context, 3> contexts{};
    std::array<std::string, 3> fed;
    for (pk_hash_context& context : contexts)
      REQUIRE(pk_hash_begin(device, &context, sha) == PK_OK);
    for (const Hashing* on : std::array<const Hashing*, 3>{this, &other, this}) {
      for (size_t i = 0; i < contexts.size(); ++i) {
        const std::string piece = random_string(block - 1 + i);
        fed[i] += piece;
        REQUIRE(pk_hash_update(on->device, &contexts[i], in(piece)) == PK_OK);
        CHECK(finish(pk_hash_context{contexts[i]}, sha) == golden::sha2(bits_of(sha), fed[i]));
      }
      CHECK(accelerator.power(2, 10, 1001).value == 23);
    }
  }
}

TEST_CASE_METHOD(Hashing, "a deferred hash needs its message no longer, and an abort closes it") {
  const std::string message = random_string(5000);
  std::string copy = message;
  pk_hash_context context;
  REQUIRE(pk_hash_begin(device, &context, PK_SHA256) == PK_OK);
  pk_defer(device);
  REQUIRE(pk_hash_update(device, &context, in(copy)) == PK_PENDING);
  copy.assign(copy.size(), 0);
  CHECK(pk_hash_finish(device, &context, out(result)) == PK_BUSY);
  REQUIRE(pk_finish(device) == PK_OK);
  pk_defer(device);
  CHECK(pk_hash_update(device, &context, in("a")) == PK_OK);
  CHECK(pk_engine_cycles(device) == 0);
  CHECK(pk_hash_update(device, &context, pk_bytes(nullptr, 1)) == PK_BAD_INPUT);
  CHECK(finish(context, PK_SHA256) == golden::sha2(256, message + "a"));

  for (int delay = 0; delay < 400; delay += 7) {
    pk_hash_context aborted = context;
    pk_defer(device);
    REQUIRE(pk_hash_update(device, &aborted, in(message.substr(0, 200))) == PK_PENDING);
    accelerator.port().idle(delay);
    REQUIRE(pk_abort(device) == PK_OK);
    REQUIRE(pk_hash_finish(device, &aborted, out(result)) == PK_NO_STREAM);
    REQUIRE(finish(context, PK_SHA256) == golden::sha2(256, message + "a"));
  }
}

TEST_CASE_METHOD(Hashing, "the driver's HMAC gives the tags of RFC 4231, with a stored key too") {
  for (const tb::HmacVector& vector : tb::hmac_vectors()) {
    REQUIRE(pk_store_key(device, 2, in(vector.key)) == PK_OK);
    for (const pk_sha sha : tb::all_shas) {
      for (const pk_number key : {in(vector.key), pk_stored_key(2)}) {
        CHECK(hmac(sha, key, vector.message).starts_with(vector.tags.at(bits_of(sha))));
      }
    }
  }
}

TEST_CASE_METHOD(Hashing, "HMAC takes a key and a message of any length, also in pieces") {
  const std::vector<std::pair<size_t, size_t>> lengths{
      {0, 0}, {1, 513}, {64, 1024}, {65, 1500}, {129, 512}, {512, 4100}, {513, 70}, {4200, 600}};
  for (size_t i = 0; i < lengths.size(); ++i) {
    const pk_sha sha = tb::all_shas[i % 4];
    const std::string key = random_string(lengths[i].first),
                      message = random_string(lengths[i].second);
    const std::string expected = golden::hmac_sha2(bits_of(sha), key, message);
    CAPTURE(sha, key.size(), message.size());
    std::vector<pk_number> forms{in(key)};
    if (!key.empty() && key.size() <= PK_MAX_BYTES) {
      REQUIRE(pk_store_key(device, 0, in(key)) == PK_OK);
      forms.push_back(pk_stored_key(0));
    }
    for (const pk_number form : forms) {
      CHECK(hmac(sha, form, message) == expected);
      REQUIRE(pk_hmac_begin(device, sha, form) == PK_OK);
      for (const pk_number piece : tb::pieces(message, 900)) {
        REQUIRE(pk_hmac_update(device, piece) == PK_OK);
        CHECK(hash(PK_SHA224, "between") == golden::sha2(224, "between"));
      }
      REQUIRE(pk_hmac_finish(device, out(result)) == PK_OK);
      CHECK(result.starts_with(expected));
    }
    CHECK_FALSE(tb::on_show(accelerator.port(), expected));
    if (key.size() >= 4) CHECK_FALSE(tb::on_show(accelerator.port(), key));
  }
}

TEST_CASE_METHOD(Hashing, "a derived key stays inside, and goes on to derive others and tags") {
  // A signature leaves its slots barred.
  REQUIRE(pk_ed25519_sign(device, nullptr, in(random_string(32)), in(""), out(result)) == PK_OK);
  for (const size_t length : {1, 30, 31, 32, 64}) {
    const pk_sha sha = tb::all_shas[length % 4];
    const std::string secret = random_string(length), salt = random_string(13),
                      info = random_string(700);
    const std::string extracted = golden::hmac_sha2(bits_of(sha), salt, secret);
    const std::string expanded = golden::hmac_sha2(bits_of(sha), extracted, info);
    CAPTURE(length);
    REQUIRE(pk_store_key(device, 0, in(secret)) == PK_OK);
    for (const pk_number form : {pk_stored_key(0), in(secret)}) {
      REQUIRE(pk_hash_to_key(device, sha, form, 1) == PK_OK);
      CHECK_FALSE(tb::on_show(accelerator.port(), golden::sha2(bits_of(sha), secret)));
      CHECK(holds(1, golden::sha2(bits_of(sha), secret)));
      REQUIRE(pk_hmac_to_key(device, sha, in(salt), form, 1) == PK_OK);
      if (length >= 4) CHECK_FALSE(tb::on_show(accelerator.port(), secret));
      CHECK(holds(1, extracted));
    }
    REQUIRE(pk_hmac_to_key(device, sha, pk_stored_key(1), in(info), 1) == PK_OK);
    CHECK_FALSE(tb::on_show(accelerator.port(), expanded));
    CHECK(holds(1, expanded));
  }
}

TEST_CASE_METHOD(Hashing, "a key from a long stored message gives no tag, but works on a curve") {
  const std::string secret = random_string(65);
  const std::string derived = golden::hmac_sha2(256, golden::sha2(256, secret), "label");
  REQUIRE(pk_store_key(device, 0, in(secret)) == PK_OK);
  REQUIRE(pk_hash_to_key(device, PK_SHA256, pk_stored_key(0), 1) == PK_OK);
  REQUIRE(pk_hmac_to_key(device, PK_SHA256, pk_stored_key(1), in("label"), 2) == PK_OK);
  for (const unsigned index : {1, 2}) {
    CHECK(pk_hmac(device, PK_SHA256, pk_stored_key(index), in(""), out(result)) == PK_WRITE_ONLY);
  }
  REQUIRE(pk_x25519_public_key(device, pk_stored_key(2), out(result)) == PK_OK);
  CHECK(result.starts_with(golden::x25519_base(derived)));
  REQUIRE(pk_store_key(device, 1, in(secret)) == PK_OK);
  CHECK(holds(1, secret));
}

TEST_CASE_METHOD(Hashing, "an HMAC takes the same cycles for every key") {
  std::set<uint64_t> cycles;
  for (const std::string& key :
       {std::string(100, 0), std::string(100, '\xff'), random_string(100)}) {
    const uint64_t start = accelerator.port().cycles();
    hmac(PK_SHA256, in(key), "message");
    REQUIRE(pk_hmac_to_key(device, PK_SHA384, in(key), in(key), 0) == PK_OK);
    REQUIRE(pk_erase_key(device, 0) == PK_OK);
    cycles.insert(accelerator.port().cycles() - start);
  }
  CHECK(cycles.size() == 1);
}

TEST_CASE_METHOD(Hashing, "the hashes name what is wrong, and the next call works") {
  pk_hash_context context{};
  CHECK(pk_hash_update(device, &context, in("a")) == PK_NO_STREAM);
  CHECK(pk_hash_begin(device, nullptr, PK_SHA256) == PK_BAD_INPUT);
  CHECK(pk_hash_finish(device, nullptr, out(result)) == PK_BAD_INPUT);
  REQUIRE(pk_hash_begin(device, &context, PK_SHA256) == PK_OK);
  context.rest_bytes = 64;
  CHECK(pk_hash_update(device, &context, in("a")) == PK_BAD_INPUT);
  context.rest_bytes = 0;
  CHECK(pk_hash_finish(device, &context, nullptr) == PK_BAD_INPUT);

  REQUIRE(pk_store_key(device, 0, in("key")) == PK_OK);
  CHECK(pk_hash(device, PK_SHA256, pk_stored_key(0), out(result)) == PK_WRITE_ONLY);
  CHECK(pk_hash_update(device, &context, pk_stored_key(0)) == PK_WRITE_ONLY);
  CHECK(pk_hmac(device, PK_SHA256, in(""), pk_stored_key(0), out(result)) == PK_WRITE_ONLY);
  CHECK(pk_hmac(device, PK_SHA256, pk_stored_key(1), in(""), out(result)) == PK_BAD_INPUT);
  CHECK(pk_hash_to_key(device, PK_SHA256, pk_stored_key(1), 0) == PK_BAD_INPUT);
  CHECK(pk_hash_to_key(device, PK_SHA256, in(""), PK_KEYS) == PK_BAD_INPUT);
  CHECK(holds(0, "key"));

  CHECK(pk_hmac_update(device, in("a")) == PK_NO_STREAM);
  REQUIRE(pk_hmac_begin(device, PK_SHA256, in("key")) == PK_OK);
  CHECK(accelerator.power(2, 10, 1001).value == 23);
  CHECK(pk_hmac_finish(device, out(result)) == PK_NO_STREAM);
  REQUIRE(pk_hmac_begin(device, PK_SHA256, in("key")) == PK_OK);
  accelerator.zeroize();
  CHECK(pk_hmac_finish(device, out(result)) == PK_NO_STREAM);
  CHECK(pk_status_name(PK_NO_STREAM) == std::string{"no_stream"});
  CHECK(hash(PK_SHA256, "") == golden::sha2(256, ""));
}
