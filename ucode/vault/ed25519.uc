# Ed25519 with a sealed key, in two passes over the message. The second hashes the nonce again, so a
# message that changes gives no signature. For the checks it hashes the challenge twice, once on
# either side of the nonce.

# Only the context's flag, length and bytes are the sender's.
macro load_dom()
  move exp_bytes in.dom to h.head
  move 32 dom_label to h.head
end

macro start_nonce()
  move 32 key.prefix to h.prefix_or_r
  run ed25519_start 0 exp_bytes
  move 200 first to nonce_state
end

macro start_challenge(state)
  move 32 commitment to h.prefix_or_r
  move 32 key.x to h.public_key
  run ed25519_start 0 exp_bytes 32
  move 200 first to state
end

macro absorb(state)
  move 200 state to h.state
  run sha512_update mod_bytes
  move 200 first to state
end

macro conclude(state)
  move 200 state to h.state
  run sha512_finish
end

# The last result becomes R.
macro commit()
  move 64 nonce to m.nonce
  arm()
  run ed25519_commit 32 1 trusted
end

# The last result becomes S.
macro respond(state)
  conclude(state)
  move 64 first to m.digest
  move 64 nonce to m.nonce
  move 32 key.d to m.key
  arm()
  run ed25519_respond 32 trusted
end

operation 20 sealed_begin
  refuse sealed unless uses
  refuse bad_input if bad_dom
  load_dom()
  start_nonce()
  finish as first_pass

operation 21 sealed_absorb
  refuse sealed unless uses
  move mod_bytes in.message to h.message
  jump second if second_pass
  refuse sealed unless first_pass
  absorb(nonce_state)
  finish as first_pass
second:
  absorb(challenge_state)
  absorb(nonce_state)
  finish as second_pass unless checks
  count checks
  absorb(spare_state)
  finish as second_pass

operation 22 sealed_rewind
  refuse sealed unless uses
  refuse sealed unless first_pass
  refuse bad_input if bad_dom
  gather()
  conclude(nonce_state)
  move 64 first to nonce
  commit()
  move 32 first to commitment
  load_dom()
  start_challenge(challenge_state)
  start_nonce()
  finish as second_pass unless checks
  count checks
  start_challenge(spare_state)
  finish as second_pass

operation 23 sealed_finish
  open_key()
  refuse sealed unless second_pass
  gather()
  conclude(nonce_state)
  move 64 first to m.second_pass
  respond(challenge_state)
  move 32 commitment to out.first
  move 32 first to out.second
  finish unless checks
  count checks
  move 4 request.handle to receipt
  move 4 request.bytes to receipt
  move 32 out.first to receipt
  move 32 out.second to receipt
  respond(spare_state)
  confirm(first, out.second)
  commit()
  confirm(first, out.first)
  confirm_record()
  finish
