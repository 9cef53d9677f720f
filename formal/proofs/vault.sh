# shellcheck shell=bash
# The vault: what its hardware allows any microprogram, and what its own microprogram does.

prove vault-rules method=pdr folder=vault design=pk_vault abstract='pk_vault_rom pk_vault_entropy' \
  properties=vault open=free \
  cut='sequencer.holds_q sequencer.upset_q sequencer.pc_q words write_word
    mover.ram.read_word mover.left_q mover.wiped_q' \
  show='mover.ram.write mover.ram.write_address mover.ram.read_address mover.of_memory_1 mover.shown_1 mover.valid_q
    op_q handle_q from keys.uses_q derives locked outcome in_first_pass in_second_pass'
within 25
bug 'a key serves any use' pk_vault_keys 'held == needed' 'needed != EMPTY'
bug 'the public part has a word more' pk_vault_mover "FIRST_PRIVATE_WORD = 9'd148" "FIRST_PRIVATE_WORD = 9'd149"
bug 'a use may write its record' pk_vault_mover '(creates || destroys)' '(creates || destroys || uses)'
bug 'an abort lifts the lock' pk_vault_keys 'if (rst) {first_q, locked}' 'if (rst || abort) {first_q, locked}'
bug 'an abort leaves the receipt' pk_vault 'accepts || stop ||' 'accepts || rst ||'

prove vault-mover method=smt depth=4 folder=vault design=pk_vault_mover properties=vault_mover open=free \
  cut=ram.read_word show='ram.write_word of_memory_1 shown_1 valid_q'
bug "any request reads the device's secret" pk_vault_mover 'SECRET && derives' 'SECRET'
bug 'a word passes a shut gate' pk_vault_mover '{32{of_memory_1}}' '{32{valid_q[1]}}'

prove vault-entropy method=pdr folder=vault design=pk_vault_entropy properties=vault_entropy open=free cut=last_q
bug 'the pool is used again' pk_vault_entropy ' || read_q && !read' ''

prove vault-core method=pdr design=pk_vault_core properties=vault_core open=free \
  abstract='pk_top_registers pk_top_slots pk_top_ram pk_top_mover pk_top_rows_arithmetic pk_top_rows_sha2
    pk_top_rows_vault pk_vault_rom pk_vault_mover pk_vault_keys pk_vault_entropy' \
  cut="$(echo core.sequencer.{count_q,pending_q,head_q,lengths_q,sources_q,source_q,status_q} \
    g_vault.vault.sequencer.{ir_q,pc_q,holds_q,upset_q,words})" \
  show='g_vault.drives core_engines core_req_valid core_wr_enable core.slot_write'
within 40
bug 'an abort leaves the vault running' pk_vault_core '.abort(core_rst)' ".abort(1'b0)"

# Usage: row OPERATION COMMENT [N]. The Nth row with this comment, from that operation's first on.
row() {
  local rom=rtl/vault/pk_vault_rom.v first
  first=$(sed -nE "s/.*'h[0-9a-f]{9}([0-9a-f]{3});  \/\/ $1\$/\1/p" "$rom")
  sed -n "/'d$((0x$first & 0x3ff)):/,\$p" "$rom" | grep -F "// $2" | sed -n "${3:-1}s/ *\(.*;\).*/\1/p"
}

# Usage: without WHAT OPERATION COMMENT [N]. A bug in which that row does nothing.
without() {
  local old
  old=$(row "${@:2}")
  bug "$1" pk_vault_rom "$old" "${old%%\'h*}'h0;"
}

prove vault-flows method=search command=build/vault_flows file=vault/pk_vault_rom.v
without 'the nonce does not depend on the digest' sealed_sign 'move mod_bytes z to h.digest'
without 'a curve is not loaded whole' sealed_ecdh 'move mod_bytes key.a to m.curve_a'
without "a request's length need not be the key's" sealed_public_key 'refuse sealed if differs'
without 'a result stays from an earlier request' sealed_public_key 'move mod_bytes key.y to out.second'
without 'X25519 is not blinded' sealed_x25519 'run blind'
without 'random bytes are used twice' sealed_sign 'move 64 first to block' 2
without 'a record is not cleared' seal_derived 'move 512 zeros to key.sum'
without "a derivation's context lacks G's y" seal_derived 'move mod_bytes in.gy to key.gy'
without "the device's secret stays in the hash engine" seal_derived 'run clear_hash'
without "the peer's order is not checked" sealed_ecdh 'refuse not_in_subgroup'
without 'the second signature is not computed' sealed_finish 'run ed25519_respond' 2
without "the record's sum is not checked" sealed_sign 'refuse fault if differs' 3
old=$(row sealed_rsa 'move mod_bytes out.first to receipt') new=$(row sealed_rsa 'move prime_bytes key.dp to m.dp')
new=${new##*h}
bug 'the receipt has a part of the key' pk_vault_rom "$old" "${old::-7}${new: -7}"
