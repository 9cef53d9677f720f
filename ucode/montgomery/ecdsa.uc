# ECDSA, after FIPS 186-5: whole on a prime curve, and its arithmetic modulo n for any other.
#
# A digest and a point's x may be any numbers of the stated length. They are below R/256, so their
# Montgomery products with residues are residues.

routine prepare_order
  prepare_in(GROUP, n)

routine open_order
  refuse unsupported if curve_too_long
  open_from(ORDER)
  jump prepare_order

routine use_order
  copy_modulus(m, n)
  return

# 0 < v < m
macro require_scalar(v, refusal)
  less = v - 1
  top = m - 1
  test less - top
  refuse refusal if no_carry
end

operation 26 order_reduce
  call open
  call prepare_order
  jump reduce_a

# For a digest that is cut to the order's bits, which needs none of the order's constants.
operation 11 digest_reduce
  call open
  load acc from A mod_bytes
  twice = 2 * m
  test acc - twice
  refuse out_of_range if no_carry
  jump deliver

# ---- Signing ----

macro load_secrets()
  load scalar from PRIVATE_KEY mod_bytes
  load x from NONCE mod_bytes
  require_scalar(scalar, out_of_range)
  require_scalar(x, rejected)
end

routine begin_signature
  load_secrets()
  jump begin_inverse

# r = x mod n and s = (z + r*d)/k, where signature.r is the point's x and acc_q is R/k.
routine deliver_signature
  load y from DIGEST mod_bytes

routine deliver_signature_of_y
  r = signature.r * m.r2 mod m
  signature.r = r * 1 mod m
  rd = r * scalar mod m
  sum = rd + y
  acc = sum * acc_q mod m
  normalize(signature.r, m)
  normalize(acc, m)
  test signature.r - 1
  acc = 0 if carry
  test acc - 1
  refuse rejected if carry
  store signature.r to RESULT mod_bytes
  store acc to RESULT_Y mod_bytes
  finish

operation 27 sign_scalars
  call open
  call prepare_order
  call begin_signature
  load signature.r from X mod_bytes
  call end_inverse
  acc_q = acc
  jump deliver_signature

# With x as begin_inverse had it: acc_q = R/x, and signature.r is the x of S. It leaves m = n.
macro end_inverses()
  call use_order
  call end_inverse
  acc_q = acc
  call use_field
  call make_affine
  signature.r = U.x * 1 mod p
  normalize(signature.r, p)
  call use_order
end

# The nonce is inverted while the comb runs.
operation 22 sign
  call open_order
  call begin_signature
  call open_curve
  call open_generator
  call test_prime_for_inverter
  call build_comb
  source NONCE
  scan mod_bytes
  call multiply_base
  load x from NONCE mod_bytes
  end_inverses()
  jump deliver_signature

# ---- Verifying ----

# With s in scalar.
routine begin_verification
  require_scalar(signature.r, rejected)
  require_scalar(scalar, rejected)
  x = scalar
  jump begin_inverse

# x = z/s and y = r/s.
routine divide_by_s
  x = scalar
  load acc_q from DIGEST mod_bytes
  call end_inverse
  x = acc_q * acc mod m
  y = signature.r * acc mod m
  normalize(x, m)
  normalize(y, m)
  return

operation 28 verify_scalars
  call open
  call prepare_order
  load signature.r from GIVEN_R mod_bytes
  load scalar from GIVEN_S mod_bytes
  call begin_verification
  call divide_by_s
  store x to RESULT mod_bytes
  store y to RESULT_Y mod_bytes
  finish

# The carry says whether y^2 z = x^3 + (ax + bz) z^2.
routine test_sum short
  xx = S.x * S.x mod p
  yy = S.y * S.y mod p
  zz = S.z * S.z mod p
  line = mont.a * S.x + mont.b * S.z mod p
  y = p.bias - yy * S.z + xx * S.x + zz * line mod p
  jump test_zero

# The curve and the key are checked while s is inverted.
operation 23 verify
  call open_order
  load signature.r from SIGNATURE_R mod_bytes
  load scalar from SIGNATURE_S mod_bytes
  call begin_verification
  call open_curve
  call open_generator
  call open_q
  call test_prime
  call use_order
  call divide_by_s
  store x to U1 mod_bytes
  store y to U2 mod_bytes
  call use_field
  scan mod_bytes
  recall COMB mod_bytes
  jump combed if kept
  source U1 U2
  call multiply_two
  jump summed
combed:
  source U2
  call multiply
  copy(U, S)
  source U1
  call multiply_base
  call add

# The sum must be finite, and on the curve. Its x is then r or r + n, unless the cofactor allows more.
# Trying each needs no inverse.
summed:
  y = S.z * 1 mod p
  call test_zero
  refuse rejected if carry
  call test_sum
  refuse bad_input if no_carry
  test signature.r + 2 * n - p
  jump divide if carry
try:
  test signature.r - p
  refuse rejected if no_carry
  y = p.bias + S.x * 1 - signature.r * S.z mod p
  signature.r = signature.r + n
  call test_zero
  jump try if no_carry
  finish

divide:
  call make_affine
  x = U.x * 1 mod p
  normalize(x, p)
  call use_order
  minus_r = m - signature.r
  y = x * m.r2 + minus_r * m.r2 mod m
  call test_zero
  refuse rejected if no_carry
  finish
