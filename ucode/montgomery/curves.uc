# Prime curves: the kept curve, the checks of points on their way in and out, and the operations
# that give a point.

routine use_field short
  copy_modulus(m, p)
  return

# Leaves m = p, and the curve in its context.
routine open_curve short
  refuse unsupported if curve_too_long
  call open
  load U.x from CURVE_A mod_bytes
  load U.y from CURVE_B mod_bytes
  recall CURVE mod_bytes
  jump anew if not_kept
  acc = 0
  compare(m, p)
  compare(U.x, plain.a)
  compare(U.y, plain.b)
  test -acc
  m.inv = p.inv
  m.r2 = p.r2
  jump anew if differs
  return

anew:
  test m - 5
  refuse bad_modulus if carry
  test U.x - m
  refuse out_of_range if no_carry
  test U.y - m
  refuse out_of_range if no_carry
  forget CURVE
  forget PRIME
  forget FOLD
  forget COMB
  call prepare
  copy_modulus(p, m)
  p4 = 4 * m
  m8 = 8 * m
  p.bias = m8 * m8
  plain.one = 1
  plain.a = U.x
  plain.b = U.y
  plain.b3 = 3 * U.y
  mont.one = m.r2 * 1 mod m
  mont.a = U.x * m.r2 mod m
  mont.b = U.y * m.r2 mod m
  mont.b3 = 3 * mont.b
  mont.aa = mont.a * mont.a mod m
  plain.aa = mont.a * U.x mod m

  # A singular curve has 4a^3 + 27b^2 = 0.
  a4 = 4 * mont.a
  b9 = 9 * mont.b
  y = mont.aa * a4 + mont.b3 * b9 mod m
  call test_zero
  refuse bad_input if carry
  keep CURVE mod_bytes

  # Is p 2^256 - 2^224 + 2^192 + 2^96 - 1, in one word?
  return if no_fold
  jump word if one_word
  return
word:
  e2 = 4
  e4 = e2 * e2 low
  e8 = e4 * e4 low
  e16 = e8 * e8 low
  e32 = e16 * e16 low
  e64 = e32 * e32 low
  e96 = e64 * e32 low
  e128 = e64 * e64 low
  e192 = e96 * e96 low
  e224 = e96 * e128 low
  e256 = e128 * e128 low
  gap = e96 - 1 - m + e192 - e224 + e256
  test -gap
  return if differs
  keep FOLD mod_bytes
  keep PRIME mod_bytes
  return

# Before make_affine. The inverter would not notice that p is no prime, but Fermat's inverse does.
routine test_prime_for_inverter short
  return if no_inverter

# 2^p = 2, once for each curve. That takes long, and comes after all other checks.
routine test_prime short
  recall PRIME mod_bytes
  return if kept
  y = mont.one
  source MODULUS
  scan mod_bytes
next:
  advance 1
  fetch bit
  jump plain if index_zero
  y = 2 * y * y mod p
  jump next if more_digits
  minus_two = p4 - 2 * mont.one
  power_less_two = y + minus_two
  y = power_less_two * 1 mod p
  call test_zero
  refuse bad_modulus if no_carry
  keep PRIME mod_bytes
  return
plain:                          # never for the last bit, since p is odd
  y = y * y mod p
  jump next

# The carry says whether U.y^2 = U.x^3 + a*U.x + b*U.z, where U.z is 1, or U is all 0.
routine test_equation short
  xx = U.x * U.x mod p
  y = p.bias - U.y * U.y + mont.a * U.x + mont.b * U.z + xx * U.x mod p
  jump test_zero

macro check_point(point)
  test point.x - p
  refuse out_of_range if no_carry
  test point.y - p
  refuse out_of_range if no_carry
  U.x = point.x * p.r2 mod p
  U.y = point.y * p.r2 mod p
  U.z = mont.one
  call test_equation
  refuse not_on_curve if no_carry
  return
end

routine check_g short
  check_point(G)

routine check_q short
  check_point(Q)

# G from its slots. The comb stays only if it is G's.
macro open_generator_for(scalar_bytes)
  load G.x from X mod_bytes
  load G.y from Y mod_bytes
  recall COMB scalar_bytes
  jump check_g if not_kept
  acc = 0
  compare(G.x, base.x)
  compare(G.y, base.y)
  test -acc
  jump another if differs
  return
another:
  call check_g
  forget COMB
  return
end

routine open_generator short
  open_generator_for(mod_bytes)

routine open_q short
  load Q.x from QX mod_bytes
  load Q.y from QY mod_bytes
  jump check_q

# With m = p: U is S, made affine and checked, in Montgomery form. At infinity it is all 0.
routine make_affine short
  x = S.z * 1 mod p
  normalize(x, p)
  call begin_inverse
  y = S.y * 1 mod p
  normalize(y, p)
  test x + y - 1
  refuse unsupported if carry
  call end_inverse
  U.x = S.x * acc mod p
  U.y = S.y * acc mod p
  U.z = S.z * acc mod p
  call test_equation
  refuse bad_input if no_carry
  return

routine deliver_point short
  call make_affine
  x = U.x * 1 mod p
  acc = U.y * 1 mod p
  y = U.z * 1 mod p
  normalize(x, p)
  normalize(acc, p)
  store x to RESULT mod_bytes
  store acc to RESULT_Y mod_bytes
  call test_zero
  finish infinity_if_carry

operation 8 point_multiply short
  call open_curve
  refuse out_of_range if exp_misfit
  load Q.x from X mod_bytes
  load Q.y from Y mod_bytes
  call check_q
  call test_prime_for_inverter
  source K
  scan exp_bytes
  call multiply
  jump deliver_point

operation 9 point_double_multiply short
  call open_curve
  refuse out_of_range if exp_misfit
  load G.x from X mod_bytes
  load G.y from Y mod_bytes
  call check_g
  call open_q
  call test_prime_for_inverter
  source K L
  scan exp_bytes
  call multiply_two
  jump deliver_point

operation 20 prepare_curve short
  call open_curve
  call open_generator
  call test_prime
  call build_comb
  finish

operation 21 base_multiply short
  call open_curve
  call open_generator
  call test_prime_for_inverter
  source K
  scan mod_bytes
  call multiply_base
  jump deliver_point
