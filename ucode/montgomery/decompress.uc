# The point of a prime curve with a given x, and a y of a given parity. The time depends on x.

# With s = Q.y: S.y = s^(p/2) and S.z = s^(p/4), rounded down.
macro powers_of_square(K)
  S.x = K.one
  S.y = K.one
next:
  advance 1
  fetch bit
  S.z = S.y
  S.y = S.x
  S.x = S.x * S.x mod p
  jump next if index_zero       # never the last bit, since p is odd
  S.x = S.x * Q.y mod p
  jump next if more_digits
  return
end

routine mont.powers short
  powers_of_square(mont)

routine plain.powers folded
  powers_of_square(plain)

routine powers short
  jump fold if folds
  jump mont.powers
fold:
  Q.y = Q.y * 1 mod p
  call plain.powers
  Q.y = Q.y * p.r2 mod p
  S.y = S.y * p.r2 mod p
  S.z = S.z * p.r2 mod p
  return

# Cipolla's method: U.y + J.y*w = (t + w)^((p + 1)/2), where t is J.t and w^2 is J.u = t^2 - s. That is
# the root of s for half of all t.
routine try_root short
  J.u = p.bias + J.t * J.t - Q.y * mont.one mod p
  U.y = mont.one
  J.y = 0
  scan mod_bytes
next:
  advance 1
  fetch bit
  jump multiply if no_more_digits
  yy = J.y * J.y mod p
  J.y = 2 * U.y * J.y mod p
  U.y = U.y * U.y + yy * J.u mod p
  jump next if index_zero
multiply:
  real = U.y * J.t + J.y * J.u mod p
  J.y = J.y * J.t + U.y * mont.one mod p
  U.y = real
  jump next if more_digits
  jump test_equation

operation 31 decompress short
  call open_curve
  load Q.x from X mod_bytes
  test Q.x - p
  refuse out_of_range if no_carry
  U.x = Q.x * p.r2 mod p
  U.z = mont.one
  xx = U.x * U.x mod p
  Q.y = xx * U.x + mont.a * U.x + mont.b * U.z mod p
  source MODULUS
  scan mod_bytes
  call powers
  U.y = S.z * Q.y mod p         # the root, if there is one and p is 3 modulo 4
  call test_equation
  jump found if carry
  gap = p4 + S.y - mont.one     # Euler's criterion
  y = gap * 1 mod p
  call test_zero
  refuse not_on_curve if no_carry

  # As many tries as R has bits. If all fail, p is no prime.
  scalar = 1
  J.t = 0
again:
  test scalar = scalar + scalar
  refuse bad_modulus if carry
  J.t = J.t * mont.one + mont.one * mont.one mod p
  call try_root
  jump again if no_carry

found:
  acc = U.y * 1 mod p
  normalize(acc, p)
  load y from PARITY mod_bytes
  y = y + acc
  store y to SCRATCH mod_bytes
  source SCRATCH
  fetch bit
  jump deliver if index_zero
  test acc - 1
  refuse not_on_curve if carry
  acc = p - acc
deliver:
  store Q.x to RESULT mod_bytes
  store acc to RESULT_Y mod_bytes
  finish
