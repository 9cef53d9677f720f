# Making, showing and destroying sealed keys, and what all their uses share.

macro clear_record()
  move 512 zeros to key.sum
  move 512 zeros to key.sum + 128
  move 512 zeros to key.sum + 256
  move 512 zeros to key.sum + 384
end

# A record may still hold a key from before a reset.
macro begin_record()
  refuse bad_input if bad_use
  refuse sealed unless creates
  gather()
  clear_record()
  move 4 request.bytes to key.bytes
  move 4 request.kind to key.kind
  move 4 request.kind to kind
end

macro begin_curve_key()
  refuse unsupported if curve_misfit
  begin_record()
  jump fixed if ed25519
  jump fixed if x25519
  jump numbers unless binary
  refuse unsupported if not_field
numbers:
  move mod_bytes in.p to key.p
  move mod_bytes in.a to key.a
  move mod_bytes in.b to key.b
  move mod_bytes in.n to key.n
  move mod_bytes in.gx to key.gx
  move mod_bytes in.gy to key.gy
  jump begun
fixed:
  refuse out_of_range if not_32_bytes
begun:
end

macro load_curve(px, py)
  move mod_bytes key.p to m.modulus
  move mod_bytes px to m.x
  move mod_bytes py to m.y
  move mod_bytes key.a to m.curve_a
  move mod_bytes key.b to m.curve_b
end

# One block of SP 800-108's counter mode: HMAC-SHA-512 of the counter, the label, a zero byte, the
# context and the length. The context is the record from its length to its generator.
macro derive_block(counter)
  move 32 device_secret to h.head
  move 4 counter to h.message
  run hmac_start 4 32
  move 200 first to h.state
  move exp_bytes in.label to h.head
  move 4 zeros to h.backwards
  move 440 key.bytes to h.message
  move 4 derived_bits to h.message + 110
  run sha512_update 444 exp_bytes 1
  move 200 first to h.state
  move 32 device_secret to h.head
  run hmac_finish 0 32
end

macro expand_seed()
  move 32 seed to h.message
  run sha512 32
end

macro edwards_public_key(scalar)
  move 32 scalar to m.key
  arm()
  run ed25519_public 32
end

# The last result is what was given before.
macro confirm(part, given)
  move mod_bytes part to sum
  move mod_bytes given to sum
  refuse fault if differs
end

operation 3 seal
  begin_curve_key()
  move mod_bytes in.d to key.d
  jump complete_key

operation 5 seal_random
  begin_curve_key()
  draw(derived)
  draw(derived.high)
  jump take_derived

operation 6 seal_derived
  refuse locked unless derives
  begin_curve_key()
  derive_block(counter.one)
  move 64 first to derived
  derive_block(counter.two)
  move 64 first to derived.high
  run clear_hash

# The key is the first 32 bytes, or the first twice-its-length of them modulo n.
routine take_derived
  move 32 derived to key.d
  jump taken if ed25519
  jump taken if x25519
  move mod_bytes key.n to m.modulus
  move 128 derived to m.a
  move 16 zeros to m.a + 32
  run order_reduce mod_bytes
  move 32 zeros to key.d
  move mod_bytes first to key.d
taken:
  move 128 zeros to derived

# Checks the key and its curve, by computing its public key.
routine complete_key
  jump edwards if ed25519
  jump montgomery if x25519
  move mod_bytes key.n to m.modulus
  move mod_bytes key.d to m.a
  move mod_bytes zeros to m.b
  run add mod_bytes
  move mod_bytes key.d to m.k
  jump prime unless binary
  multiply_on_ladder(key.gx, key.gy, key.a, key.b, key.n)
  jump point
prime:
  load_curve(key.gx, key.gy)
  move mod_bytes key.n to m.order
  arm()
  run blinded_base_multiply mod_bytes
point:
  refuse out_of_range if infinity
  move mod_bytes second to key.y
  jump public
edwards:
  move 32 key.d to seed
  expand_seed()
  move 64 first to key.d
  edwards_public_key(key.d)
  jump public
montgomery:
  move 32 key.d to m.k
  arm()
  run x25519_base 32
public:
  move mod_bytes first to key.x
  move 664 key.sum to sum
  move 4 total to key.sum
  finish as sealed unless ed25519
  jump checked unless checks

  # The same seed may come back at every boot. With a fault in a or in A it would give the same nonces,
  # and one signature from each boot would give the key away. Another key displaces the engine's kept A.
  count checks
  move 4 key.sum to sum
  refuse fault if differs
  expand_seed()
  move 64 first to sum
  move 64 key.d to sum
  refuse fault if differs
  edwards_public_key(zeros)
  edwards_public_key(key.d)
  confirm(first, key.x)
checked:
  move 32 zeros to seed
  finish as sealed

operation 7 destroy
  clear_record()
  finish

# The hardware locks by itself. A derivation that was aborted has left the secret in the hash engine.
operation 8 lock_derivation
  run clear_hash
  finish

# The request's length is the key's.
macro match_length()
  move 4 request.bytes to sum
  move 4 key.bytes to sum
  refuse sealed if differs
end

# The caller has this curve or modulus in mind. A sum of 32 bits tells, since the operation uses the
# record's either way.
macro match_number(known)
  move mod_bytes in.n to sum
  move mod_bytes known to sum
  refuse sealed if differs
end

operation 9 sealed_public_key
  refuse sealed unless shows
  match_length()
  move 4 key.kind to kind
  jump modulus if rsa
  match_number(key.n)
  move mod_bytes key.x to out.first
  move mod_bytes key.y to out.second
  finish
modulus:
  move mod_bytes key.modulus to out.first
  move mod_bytes zeros to out.second
  move 64 key.e to out.second
  finish

macro open_key()
  refuse sealed unless uses
  match_length()
  move 4 key.kind to kind
end

# Last of all, since both runs of a signature have read the one record.
macro confirm_record()
  move 664 key.sum to sum
  refuse fault if differs
end
