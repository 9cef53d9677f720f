// The write-only rules of the hash engine and of Curve25519, at the registers.
#include "tb_cpp/accelerator/registers_support.h"

using tb::bit, tb::drop, tb::Registers, tb::slot_word, tb::small, tb::Step;

namespace {

constexpr unsigned sha256 = 8 * PK_SHA256, first = 20, second = 21, spare = 22;
constexpr char shown = 's', hidden = 'h', barred = 'b', refused = 'r', unused = '.';

// What a slot's marks allow: a read, a tag under it, or neither.
char fate_of(Registers& bus, unsigned slot) {
  if (bus.readable(slot)) return shown;
  const Step tag{PK_OP_TAG + sha256, drop, {0, small, static_cast<uint8_t>(slot), small}};
  return bus.run({tag}) == PK_OK ? hidden : barred;
}

// Keeps the slot's first word.
void bar(Registers& bus, uint8_t slot) {
  bus.write32(PK_REG_WRITE_ONLY, bit(spare));
  const uint32_t value = bus.value(slot);
  REQUIRE(bus.run({{PK_OP_HASH, spare, {0, small, spare, small}},
                   {PK_OP_SHIFT, slot, {0, spare}, 0, 0}}) == PK_OK);
  bus.write32(slot_word(slot), value);
}

}  // namespace

TEST_CASE("a hash of a write-only slot is write-only, and only a tag comes out") {
  Registers bus;
  // A letter gives the result's fate if that source is write-only, and then if it is barred.
  struct Row {
    unsigned operation, mod_bytes, head_bytes;
    std::string fates, fates_if_barred;
  };
  for (const Row& row :
       std::vector<Row>{{PK_OP_HASH + sha256, 64, 0, ".h.......", ".b......."},
                        {PK_OP_HASH + sha256, 65, 0, ".b.......", ".b......."},
                        {PK_OP_HASH + sha256, 4, 4, ".bbb.....", ".bbb....."},
                        {PK_OP_HASH_UPDATE, 4, 4, "hbbb.....", "bbbb....."},
                        {PK_OP_HASH_FINISH, 4, 4, "hbbb.....", "bbbb....."},
                        {PK_OP_HMAC + sha256, 64, 4, ".hhh.....", ".bbb....."},
                        {PK_OP_HMAC + sha256, 65, 4, ".bhh.....", ".bbb....."},
                        {PK_OP_HMAC_START, 4, 4, ".bhh.....", ".bbb....."},
                        {PK_OP_HMAC_FINISH, 4, 4, "hbhh.....", "bbbb....."},
                        {PK_OP_TAG + sha256, 4, 4, ".rss.....", ".rrr....."},
                        {PK_OP_TAG_FINISH + sha256, 4, 4, "srss.....", "rrrr....."},
                        {PK_OP_NONCE + sha256, 4, 0, "r.b.bb...", "r.b.bb..."},
                        {PK_OP_ED25519_HASH, 4, 4, ".bb.bb...", ".bb.bb..."},
                        {PK_OP_ED25519_HASH_START, 4, 4, ".bb.bb...", ".bb.bb..."},
                        {PK_OP_ED25519_EXPAND, 4, 4, ".bbb.....", ".bbb....."},
                        {PK_OP_REVERSE, 4, 0, ".h.......", ".b......."},
                        {PK_OP_DIGEST_REDUCE, 4, 4, "hh.......", "bb......."},
                        {PK_OP_X25519, 32, 0, ".h.s.....", ".b.s....."},
                        {PK_OP_X25519_BASE, 32, 0, "...s.....", "...s....."},
                        {PK_OP_ED25519_PUBLIC, 32, 0, ".......s.", ".......s."},
                        {PK_OP_ED25519_RESPOND, 32, 0, ".s.s...ss", ".s.s...ss"},
                        {PK_OP_ED25519_VERIFY, 32, 0, ".r.r...rr", ".r.r...rr"},
                        {PK_OP_ED25519_VALIDATE, 32, 0, ".r.......", ".r......."},
                        {PK_OP_DECOMPRESS, 4, 0, "rrr.rr...", "rrr.rr..."}}) {
    for (uint8_t source = 0; source < 9; ++source) {
      for (const bool bars : {false, true}) {
        const char fate = (bars ? row.fates_if_barred : row.fates)[source];
        if (fate == unused) continue;
        CAPTURE(row.operation, row.mod_bytes, source, bars);
        bus.set({23, 2, 3, 5, 1, 1, 0, 7, 2});
        if (bars) bar(bus, source);
        bus.write32(PK_REG_WRITE_ONLY, bit(source));
        const Step step{row.operation, first,          {0, 1, 2, 3, 4, 5, 6, 7, 8},
                        row.mod_bytes, row.head_bytes, 0,
                        second,        row.head_bytes};
        CHECK(bus.run({step}) == (fate == refused ? PK_CODE_WRITE_ONLY : 0));
        CHECK(fate_of(bus, first) == (fate == refused ? shown : fate));
        CHECK(fate_of(bus, second) == (row.operation == PK_OP_ED25519_EXPAND ? fate : shown));
        REQUIRE(bus.run({{PK_OP_ERASE, source}, {PK_OP_ERASE, first}, {PK_OP_ERASE, second}}) ==
                PK_OK);
      }
    }
  }
  bus.reset();
  bus.write32(PK_REG_IRQ_ENABLE, 1);
  CHECK(fate_of(bus, 0) == barred);
}

TEST_CASE("R is withheld until a response succeeds, which frees nothing else") {
  Registers bus;
  bus.set({0, 5, 6});
  bar(bus, 3);
  const auto commit = [](unsigned to) {
    return Step{PK_OP_ED25519_COMMIT, to, {0, 0, 0, 0, 0, 0, 0, 3, 1}, 32, 0, 0, second};
  };
  const auto respond = [](uint8_t again) {
    return Step{PK_OP_ED25519_RESPOND, 9, {0, again, 0, 0, 0, 0, 0, 3, 1}, 32};
  };
  bus.write32(PK_REG_WRITE_ONLY, bit(4));
  REQUIRE(bus.run({commit(4), commit(first), {PK_OP_SHIFT, 5, {0, first}}}) == PK_OK);
  CHECK(bus.readable(second));
  CHECK(bus.run({respond(2)}) == PK_CODE_UNEXPECTED);
  CHECK(bus.value(9) == 0);
  CHECK_FALSE(bus.readable(first));

  REQUIRE(bus.run({respond(1)}) == PK_OK);
  CHECK(bus.value(first) != 0);
  for (const unsigned slot : {3, 4, 5}) CHECK(fate_of(bus, slot) == barred);
}

TEST_CASE("a reversal turns whole words round, and pads the last") {
  Registers bus;
  bus.write32(slot_word(1, 0), 0x04030201);
  bus.write32(slot_word(1, 1), 0x08070605);
  bus.write32(slot_word(2, 2), 99);
  REQUIRE(bus.run({{PK_OP_REVERSE, 2, {0, 1}, 7}}) == PK_OK);
  CHECK(std::array{bus.value(2, 0), bus.value(2, 1), bus.value(2, 2)} ==
        std::array<uint32_t, 3>{0x05060700, 0x01020304, 99});
}
