# Ed25519, after RFC 8032, but for its hashes. Those come as numbers of 64 bytes.

# acc = the encoding of the point (x, acc), whose coordinates are below 2m. Overwrites y.
routine encode short
  normalize(x, m)
  normalize(acc, m)
  load y from constant HALF_R
  parity = x * y low
  test -parity
  load y from constant SIGN_BIT
  acc = acc + y if carry
  return

routine encode_sum short
  call divide_by_z
  jump encode

# U2 = w modulo L
routine reduce_hash short
  call use_subgroup
  t = w mod m
  x = t * m.r2 mod m
  normalize(x, m)
  store x to U2 mod_bytes
  return

# ---- Signing ----

# ed.public becomes the public key of the request's scalar, unless that is the kept one.
macro open_edwards_key_by(opening, multiplying)
  call opening
  load x from PRIVATE_KEY mod_bytes clamped
  recall EDWARDS_KEY mod_bytes
  jump anew if not_kept
  gap = x - ed.scalar
  test -gap
  jump anew if differs
  return
anew:
  forget EDWARDS_KEY
  ed.scalar = x
  call multiplying
  call encode_sum
  ed.public = acc
  keep EDWARDS_KEY mod_bytes
  return
end

routine open_edwards_key short
  open_edwards_key_by(open_edwards, multiply_by_x)

operation 18 ed25519_public short
  call open_25519
  call open_edwards_key
  store ed.public to RESULT mod_bytes
  finish

operation 24 ed25519_commit short
  call open_25519
  load w from NONCE twice_mod_bytes
  call reduce_hash
  call open_edwards_key
  source U2
  call multiply_edwards_base
  call encode_sum
  store acc to RESULT mod_bytes
  store ed.public to RESULT_Y mod_bytes
  finish

# y = the nonce/R. Two values of S with one nonce give the key away, so both passes must have seen
# one message.
macro take_nonce()
  call open_25519
  call use_subgroup
  load w from SECOND_PASS twice_mod_bytes
  x = w.lo
  y = w.hi
  load w from NONCE twice_mod_bytes
  acc = 0
  compare(x, w.lo)
  compare(y, w.hi)
  test -acc
  y = w mod m
  refuse rejected if carry
end

# S = r + k*a
operation 25 ed25519_respond short
  take_nonce()
  load w from DIGEST twice_mod_bytes
  load x from PRIVATE_KEY mod_bytes clamped
  k = w mod m
  a = x * m.r2 mod m
  ka = k * a mod m
  sum = ka + y
  acc = sum * m.r2 mod m
  jump deliver

# ---- Verifying ----

# The carry says whether E.y = E.z*x^2.
routine test_root short
  xx = x * x mod m
  product = xx * E.z mod m
  gap = m4 + product - E.y
  y = gap * 1 mod m
  jump test_zero

# J = minus the public key. Its x^2 is E.y/E.z.
routine decode_key short
  load E.x from POINT mod_bytes masked
  test E.x - m
  refuse out_of_range if no_carry
  load y from constant D
  one = m.r2 * 1 mod m
  d = y * m.r2 mod m
  E.t = E.x * m.r2 mod m
  yy = E.t * E.t mod m
  E.y = yy + m - one
  E.z = d * yy + one * one mod m
  acc = E.y * E.z mod m
  call raise_for_root
  x = E.y * acc mod m
  call test_root
  jump found if carry
  load y from constant ROOT
  root = y * m.r2 mod m
  x = x * root mod m
  call test_root
  refuse not_on_curve if no_carry

found:
  F.x = x
  F.y = m4 - x
  x = x * 1 mod m
  acc = E.x
  call encode
  load y from POINT mod_bytes
  F.z = y - acc
  test x - 1
  jump zero if carry
  x = F.y
  y = E.t
  test -F.z
  x = F.x if carry
  jump take_point
zero:
  test -F.z
  refuse not_on_curve if carry
  refuse not_in_subgroup

# Checks the public key A in full, and leaves -U2 times it in H. L*A shares the doublings. Its order
# divides 8, so it is the neutral point if its y is 1.
routine multiply_key short
  load x from constant SUBGROUP
  store x to U1 mod_bytes
  call use_edwards
  call decode_key
  source U2 U1
  call fill_buckets
  call sum_buckets
  copy_extended(H, E)
  index = 9
next:
  index -= 1
  copy_extended(first, second)
  jump next if index_nonzero
  call sum_buckets
  z = E.z * 1 mod m
  up = E.y * 1 mod m
  gap = m4 + z - up
  y = gap * 1 mod m
  call test_zero
  refuse not_in_subgroup if no_carry
  return

operation 30 ed25519_validate short
  call open_25519
  x = 0
  store x to U2 mod_bytes
  call multiply_key
  finish

# The encoding of S*B - k*A must be R.
operation 29 ed25519_verify short
  call open_25519
  load w from DIGEST twice_mod_bytes
  call reduce_hash
  call multiply_key
  load x from GIVEN_S mod_bytes
  load y from U1 mod_bytes
  test x - y
  refuse rejected if no_carry
  source GIVEN_S
  call multiply_edwards_base
  copy_extended(F, H)
  call edwards_add
  call encode_sum
  load y from GIVEN_R mod_bytes
  gap = acc - y
  test -gap
  refuse rejected if carry
  finish
