# shellcheck shell=bash
# The guarantees of docs/security.md for write-only slots. Most bugs lie too deep for the solver, and
# name the assertion that they break and the run that shows it: see write_only_run.sv.

core=(folder=top design='pk_accelerator_core ENGINES=5 PORTS=3' abstract=pk_top_ram)

prove write-only-slots method=induction depth=9 "${core[@]}" open=free \
  properties=write_only run=write_only_run cycles=200 \
  cut='program_word slots.ram_word slots.sealed_q slots.barred' \
  show='program_address write_only registers.busy registers.register_q sequencer.fetched_q sequencer.source_q
    slots.write_bytes slots.address slots.data slots.source
    start zeroize slots.busy sequencer.state_q sequencer.zeroizing_q sequencer.secret_q sequencer.bars_q
    sequencer.count_q sequencer.from_engine_q sequencer.shift_q sequencer.operation_q sequencer.pending_q
    sequencer.sources sequencer.mover.valid_q sequencer.mover.write sequencer.mover.done sequencer.mover.index_0'

bug 'a write-only slot can be read' pk_top_registers ' || write_only[source[13:9]]' '' reading SEALED=1
bug 'a slot can be read while a program runs' pk_top_registers '!from_slots || busy' '!from_slots' reading
bug 'a word shows without a read' pk_top_registers "!shows_q ? 32'd0 : " '' unasked

bug 'a reset bars no slot' pk_top_slots "{sealed_q, barred} <= ~64'd0" "sealed_q <= ~32'd0"
bug 'the bus cannot mark a slot' pk_top_slots ' | bus_seal' ''
bug 'an aborted erase lifts the mark' pk_top_sequencer 'unseal = state_q[STORE] && moved' \
  'unseal = state_q[STORE] && (moved || abort)' unsealing OP=25 SEALED=9 ABORT=30
bug 'an erase leaves the highest word' pk_top_sequencer 'erasing ? SLOT_BYTES' "erasing ? 10'd508" \
  unsealing OP=25 SEALED=9

bug 'a result is marked after its last word' pk_top_sequencer 'seal = state_q[MARK]' 'seal = moved' sealing SEALED=1
bug 'every product is a signature' pk_top_rows_arithmetic 'A | B,       NONE,' 'A | B,       A,' sealing SEALED=1
bug "a copy takes an engine's word" pk_top_sequencer 'from_engine_q ? rd_data' \
  'copies || from_engine_q ? rd_data' result_origin OP=24 WORD=0
bug 'a number takes the word of a slot' pk_top_mover '!immediate ? read_data' "1'b1 ? read_data" \
  operand_origin SOURCES=128

bug 'the Koblitz engine takes a write-only scalar' pk_top_rows_arithmetic \
  'L | Q,         NONE,  ALL' 'L | Q,         NONE,  ~L' public_engine OP=17 SEALED=6
bug 'a secret exponent runs as a public one' pk_top_rows_arithmetic \
  'OP_SIGNATURE_PRODUCT ? OP_PRODUCT' 'OP_POWER ? OP_POWER_PUBLIC' request OP=5
bug 'a verification takes a write-only s' pk_top_rows_arithmetic \
  'ALL,                   NONE,  ALL' "ALL,                   NONE,  11'h3ff" public_source OP=23 SEALED=10
bug "a nonce's order may be write-only" pk_top_rows_sha2 'NONE,         ORDER' 'NONE,         NONE' \
  public_source OP=78 SEALED=0

bug 'a barred key gives a tag' pk_top_sequencer ' || barred_q && gives_tag' '' tagging OP=99 BARRED=2
bug 'a message of 65 bytes is short' pk_top_rows_sha2 "SHORT_BYTES = 10'd64" "SHORT_BYTES = 10'd65" \
  barring OP=67 BYTES=65 SEALED=1
bug 'a message after a head is short' pk_top_rows_sha2 ' && headless_q)' ')' barring OP=64 HEAD_BYTES=1 SEALED=1
bug 'a bar is not handed on' pk_top_sequencer 'barred_q && !key_q || ' '' barring BARRED=1

bug 'A is withheld in place of R' pk_top_sequencer 'withholds && !second_q' 'withholds && second_q' withholding OP=56
bug 'a withheld slot is readable' pk_top_slots 'sealed_q | barred' 'sealed_q' either_mark BARRED=1
bug 'a refused response releases R' pk_top_sequencer 'lift = state_q[JUDGE]' 'lift = rsp_ready' \
  unbarring OP=57 BARRED=9 STATUS=7
bug 'a response lifts every bar' pk_top_slots '(sealed_q | {32{!lift_q}})' '{32{!lift_q}}' \
  unbarring OP=57 SEALED=9 BARRED=9

prove write-only-registers method=cone "${core[@]}" cut='slots.ram_word sequencer.nonzero' \
  show=registers.register_q from='slots.ram_word.i rd_data' to='registers.register_q irq read_denied write_denied'
bug "the status shows a result's bit" pk_top_sequencer 'rsp_infinity && gives_point' 'rd_data[0]'
