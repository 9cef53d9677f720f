# shellcheck shell=bash
# The `fast` and `lean` Montgomery engines: the handshake, and that an operand changes the
# timing only as a refusal, as a public number, or by not being the kept one. And that no
# operation reads a slot that an earlier one has filled.

arithmetic='pk_mont_word_product pk_mont_accumulator pk_mont_fold pk_mont_divsteps pk_mont_ram'
roms='pk_mont_rom pk_mont_blinding_rom'
watched='sequencer.busy sequencer.begins sequencer.ends_q sequencer.opcode sequencer.condition'

# The first row of the ROM has the widths of its addresses and its words.
read -r address_bits word_bits < <(
  sed -nE "s/ *([0-9]+)'d0: instruction <= ([0-9]+)'h.*/\1 \2/p" rtl/montgomery/pk_mont_rom.v
)

# BLINDING adds a bit to each address, for the second page.
for setting in 'fast 120 1' 'lean 18 0'; do
  read -r profile dsps blinding <<<"$setting"
  engine="pk_montgomery_protocols DSPS=$dsps BLINDING=$blinding"

  prove "montgomery-$profile-handshake" method=pdr abstract="$arithmetic $roms" \
    design="$engine" properties=montgomery
  bug 'the response does not wait' pk_mont_sequencer 'rsp_valid && !rsp_ready' "1'b0"

  prove "montgomery-$profile-lockstep" method=pdr start=zero \
    abstract="$arithmetic $roms" design="$engine" \
    properties="montgomery_lockstep ADDRESS_BITS=$((address_bits + blinding)) WORD_BITS=$word_bits" \
    show="$watched sequencer.pc_q" cut='sequencer.holds sequencer.instruction'
  bug 'the inverter stops once f is negative' pk_mont_inverter \
    '= !steps_q[11]' '= !steps_q[11] && !negative'
  within 12
  bug 'a zero digit is fetched sooner' pk_mont_digits 'fetched <= ' 'fetched <= reading_q[2] && lane == 0 || '
  bug 'a zero digit ends the exponent' pk_mont_digits \
    '<= position_q != 0' '<= position_q != 0 && lane != 0'
done

# Usage: rom_word COMMENT [ROM]. The first instruction with this comment.
rom_word() {
  grep -m 1 -F "// $1" "rtl/montgomery/${2:-pk_mont_rom}.v" | grep -oE "$word_bits'h[0-9a-f]+"
}

prove montgomery-branches method=search command=build/montgomery_branches \
  file=montgomery/pk_mont_rom.v
bug 'POWER runs the code for public exponents' pk_mont_rom \
  "$address_bits'd5: instruction <= " "$address_bits'd5: instruction <= $(rom_word power_public); //"
bug 'the loop that finds R squares an operand' pk_mont_rom \
  "$(rom_word 'w = y * y')" "$(rom_word 'w = acc * power')"
bug 'a secret is compared with the kept key' pk_mont_rom \
  "$(rom_word 'load y from PRIME_Q')" "$(rom_word 'load y from Q_INVERSE')"
bug 'a signature is compared with the kept Ed25519 key' pk_mont_rom \
  "$(rom_word 'gap = x - ed.scalar')" "$(rom_word 'gap = acc - y')"
bug 'blinded RSA branches on a private exponent' pk_mont_blinding_rom \
  "$(rom_word 'source EXPONENT' pk_mont_blinding_rom)" "$(rom_word 'source DP DQ')"

prove montgomery-slots method=search command=build/montgomery_slots file=montgomery/pk_mont_rom.v
bug 'the random bytes are taken for an r' pk_mont_rom \
  "$(rom_word 'load signature.r from GIVEN_R')" "$(rom_word 'load signature.r from SIGNATURE_R')"
bug 'a blinded scalar stays from an earlier request' pk_mont_blinding_rom \
  "$(rom_word 'store w to U1 blinded_bytes' pk_mont_blinding_rom)" "$(rom_word 'store x to U2 mod_bytes')"
bug "a commitment's second result stays from an earlier request" pk_mont_blinding_rom \
  "$(rom_word 'store H.y to RESULT_Y' pk_mont_blinding_rom)" "$(rom_word 'store x to U2 mod_bytes')"
