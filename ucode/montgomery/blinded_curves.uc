# Prime curves, with a random multiple of the order on the scalar, and random projective coordinates.
# H.x is their random factor. The scalars are longer, so the comb is another than the plain one.

routine blinded.open_generator short
  open_generator_for(blinded_bytes)

routine blinded.build_comb short
  build_comb_for(blinded_bytes)

# With m = p and the scalar in x.
routine blinded.scan short
  load acc from ORDER mod_bytes
  call stretch
  call scan_stretched
  draw(H.x)
  return

macro random_infinity(point)
  point.x = 0
  point.y = H.x
  point.z = 0
end

# J and the buckets get random coordinates. In Montgomery form the factor is H.x/R, for the fold too.
routine blinded.scatter short
  square = H.x * H.x mod p
  cube = square * H.x mod p
  fourth = square * square mod p
  J.x = J.x * square mod p
  J.y = J.y * cube mod p
  J.z = J.z * H.x mod p
  J.t = J.t * fourth mod p
  index = 9
next:
  index -= 1
  random_infinity(first)
  jump next if index_nonzero
  return

macro blinded_multiply_by(way, K, r2, kind, start)
routine blinded.way.multiply kind
  start(K, r2, J, Q)
  call blinded.scatter
  jump way.fill_from_j
end

blinded_multiply_by(fold, plain, plain.one, folded, shallow_start)
blinded_multiply_by(word, mont, p.r2, one_word, shallow_start)
blinded_multiply_by(words, mont, p.r2, many_words, frugal_start)

# S = k*G, after blinded.build_comb.
routine blinded.multiply_base short
  jump plainly if no_comb
  random_infinity(S)
  jump plain.comb_onto if folds
  jump mont.comb_onto
plainly:
  Q.x = G.x
  Q.y = G.y

# S = k*Q
routine blinded.multiply
  jump blinded.fold.multiply if folds
  jump blinded.word.multiply if one_word
  jump blinded.words.multiply

routine blinded.open_base short
  refuse unsupported if unblindable
  call open_curve
  call blinded.open_generator
  call test_prime_for_inverter
  jump blinded.build_comb

operation 20 blinded.prepare_curve short
  call blinded.open_base
  call test_prime
  finish

# The point's order must divide n.
operation 13 blinded.point_multiply short
  refuse unsupported if unblindable
  call open_curve
  load Q.x from X mod_bytes
  load Q.y from Y mod_bytes
  call check_q
  call test_prime_for_inverter
  load x from K mod_bytes
  call blinded.scan
  call blinded.multiply
  jump deliver_point

operation 14 blinded.base_multiply short
  call blinded.open_base
  load x from K mod_bytes
  call blinded.scan
  call blinded.multiply_base
  jump deliver_point

# ---- ECDSA ----

# s = (b*z + r*(b*d))/(b*k), for a random b. This leaves b*d in scalar, b*k in signature.r and with
# the inverter, and b*z in U2.
routine blinded.begin_signature
  refuse unsupported if unblindable
  load_secrets()
  draw(acc)
  load y from DIGEST mod_bytes
  scalar = scalar * acc mod m
  x = x * acc mod m
  y = y * acc mod m
  normalize(x, m)
  normalize(y, m)
  signature.r = x
  store y to U2 mod_bytes
  jump begin_inverse

routine blinded.deliver_signature
  load y from U2 mod_bytes
  jump deliver_signature_of_y

operation 27 blinded.sign_scalars
  call open
  call prepare_order
  call blinded.begin_signature
  load signature.r from X mod_bytes
  call end_inverse
  acc_q = acc
  jump blinded.deliver_signature

operation 22 blinded.sign
  call open_order
  call blinded.begin_signature
  call blinded.open_base
  load x from NONCE mod_bytes
  call blinded.scan
  call blinded.multiply_base
  x = signature.r
  end_inverses()
  jump blinded.deliver_signature
