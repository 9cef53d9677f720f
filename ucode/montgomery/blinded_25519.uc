# X25519 and Ed25519, blinded as the prime curves are. H.x is the coordinates' random factor.

# ---- Multiples of the base point ----

routine blinded.open_edwards short
  call use_edwards
  draw(H.x)
  return if no_comb
  recall EDWARDS_COMB blinded_bytes
  return if kept
  recall CURVE mod_bytes          # the other comb, plain or blinded, is the kept curve's
  jump evict if not_kept
  jump build if combs_apart
evict:
  forget COMB
build:
  call take_base
  scan blinded_bytes
  call build_edwards_comb
  keep EDWARDS_COMB blinded_bytes
  return

macro random_neutral(point)
  point.x = 0
  point.y = H.x
  point.z = H.x
  point.t = 0
end

routine blinded.edwards_comb short
  random_neutral(E)
  random_neutral(F)
  rescan teeth
  jump mont.edwards_comb if no_fold
  jump fold.edwards_comb_onto

# E = x*B. A key's multiplier is not the nonce's, which may follow in the same request.
routine blinded.multiply_key short
  store H.x to SCRATCH mask_bytes
  load y from SCRATCH mask_bytes
  jump blinded.multiply_with_y

routine blinded.multiply_by_x short
  load y from RANDOM mask_bytes

# The comb's first round writes zeros, which would show what its temporaries held, such as the last
# result. So one round on a constant comes before it.
routine blinded.multiply_with_y short
  load acc from constant SUBGROUP
  call stretch_by_y
  jump plainly if no_comb
  store ed.one to SCRATCH 2 bytes
  source SCRATCH
  scan 2 bytes
  call blinded.edwards_comb
  call scan_stretched
  jump blinded.edwards_comb
plainly:
  call scan_stretched
  call take_base
  J.x = J.x * H.x mod m
  J.y = J.y * H.x mod m
  J.z = J.z * H.x mod m
  J.t = J.t * H.x mod m
  index = 9
next:
  index -= 1
  random_neutral(first)
  random_neutral(second)
  jump next if index_nonzero
  rescan nibble
  call blinded.fill_buckets
  jump sum_buckets

either(blinded.fill_buckets, fold.fill_buckets, mont.fill_buckets)

operation 17 blinded.x25519_base short
  call open_25519
  call blinded.open_edwards
  load x from K mod_bytes clamped
  call blinded.multiply_by_x
  jump deliver_u_of_sum

# ---- Ed25519 ----

routine blinded.open_edwards_key short
  open_edwards_key_by(blinded.open_edwards, blinded.multiply_key)

operation 18 blinded.ed25519_public short
  call open_25519
  call blinded.open_edwards_key
  store ed.public to RESULT mod_bytes
  finish

# With an exponent's length it takes no key, and the second result is 0.
operation 24 blinded.ed25519_commit short
  call open_25519
  load w from NONCE twice_mod_bytes
  call reduce_hash
  jump with_key if exp_misfit
  call blinded.open_edwards
  H.y = 0
  jump commit
with_key:
  call blinded.open_edwards_key
  H.y = ed.public
commit:
  load x from U2 mod_bytes
  call blinded.multiply_by_x
  call encode_sum
  store acc to RESULT mod_bytes
  store H.y to RESULT_Y mod_bytes
  finish

# S = r + k*(a + b) - k*b, for a random b, since the sender knows k.
operation 25 blinded.ed25519_respond short
  take_nonce()
  draw(H.x)
  load w from DIGEST twice_mod_bytes
  load x from PRIVATE_KEY mod_bytes clamped
  k = w mod m
  masked = x + H.x
  a = masked * m.r2 mod m
  b = H.x * m.r2 mod m
  ka = k * a mod m
  kb = k * b mod m
  sum = ka + y + 2 * m - kb
  acc = sum * m.r2 mod m
  jump deliver

# ---- X25519 ----

# The multiple is one of the curve's order, 8L, and the twist has another. u is on the curve if
# v = u^3 + A*u^2 + u is a square, that is if v^(2^254) = v^10. The last 254 steps square v, which is
# in H.y and in acc, times a power of the square R. H.z becomes the difference.
macro blinded_ladder(step)
  settle
high: repeats
  step()
  jump high if beyond_field
  settle
low: repeats
  step()
  acc = acc * acc mod m
  jump low if more_digits
  v2 = H.y * H.y mod m
  v4 = v2 * v2 mod m
  v5 = v4 * H.y mod m
  v10 = v5 * v5 mod m
  H.z = m4 + acc - v10
  return
end

routine blinded.mont.ladder many_words
  blinded_ladder(mont_step)

routine blinded.fold.ladder folded_25519
  y = 8 * y + 4
  blinded_ladder(fold_step)

either(blinded.ladder, blinded.fold.ladder, blinded.mont.ladder)

# The multiplier has 17 bytes. Taking any constant above 2^10 off it keeps the doubled scalar below
# 2^392, so the ladder starts on a bit that is 0.
operation 16 blinded.x25519 short
  call open_25519
  call use_25519
  load x from K mod_bytes clamped
  load acc from constant SUBGROUP
  load y from RANDOM 17 bytes
  load H.x from constant A24
  test less = y - H.x
  y = less if no_carry
  x = 2 * x
  order = 8 * acc
  acc = 2 * order
  call stretch_by_y
  call scan_stretched

  draw(H.x)
  load x from POINT mod_bytes masked
  load y from constant A24
  u = x * m.r2 mod m
  line = x + 4 * y + 2
  X2 = H.x
  Z2 = 0
  X3 = u * H.x mod m
  Z3 = H.x
  part = u * line mod m
  H.y = part * x + x * 1 mod m
  acc = H.y
  call enter_loops
  advance 8
  index = 0
  call blinded.ladder
  y = H.z * 1 mod m
  call test_zero
  refuse not_on_curve if no_carry
  jump deliver_ladder
