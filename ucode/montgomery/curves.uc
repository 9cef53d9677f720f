# k*P and k*P + l*Q on y^2 = x^3 + ax + b modulo a prime, in projective coordinates.
#
# The addition law is that of "Complete addition formulas for prime order elliptic curves". It holds
# for equal points, opposite points and infinity (0 : 1 : 0), so nothing branches on a point. Its
# one exception, two points that differ by a point of order two, needs a curve of even order. It
# gives (0 : 0 : 0), which stays so through all later steps and is refused at the end.

macro copy(to, from)
  to.x = from.x
  to.y = from.y
  to.z = from.z
end

macro infinity(point)
  point.x = 0
  point.y = one
  point.z = 0
end

# S from the products of two points: xx is x1*x2, xy is x1*y2 + x2*y1, and so on. wide_xx3 (3*x1*x2)
# and wide_yy are not yet reduced, since they only start other sums.
macro combine(xx, wide_xx3, wide_yy, zz, xy, xz, yz)
  A = wide_yy + minus_b3 * zz + minus_a * xz mod m
  B = wide_yy + b3 * zz + a * xz mod m
  C = minus_aa * zz + a * xx + b3 * xz mod m
  D = wide_xx3 + a * zz mod m
  minus_yz = 2 * m - yz
  S.x = xy * A + minus_yz * C mod m
  S.y = A * B + D * C mod m
  S.z = xy * D + yz * B mod m
end

# S = S + T
macro plus(T)
  zz = S.z * T.z mod m
  xz = S.x * T.z + T.x * S.z mod m
  xy = S.x * T.y + T.x * S.y mod m
  yz = S.y * T.z + T.y * S.z mod m
  wide_yy = S.y * T.y
  wide_xx = S.x * T.x
  wide_xx3 = wide_xx + 2 * S.x * T.x
  xx = wide_xx mod m
  combine(xx, wide_xx3, wide_yy, zz, xy, xz, yz)
end

# S = T + T, by the same law.
macro twice(T)
  zz = T.z * T.z mod m
  xz = 2 * T.x * T.z mod m
  xy = 2 * T.x * T.y mod m
  yz = 2 * T.y * T.z mod m
  wide_yy = T.y * T.y
  wide_xx = T.x * T.x
  wide_xx3 = wide_xx + 2 * T.x * T.x
  xx = wide_xx mod m
  combine(xx, wide_xx3, wide_yy, zz, xy, xz, yz)
end

routine add short
  plus(N)
  return

# S = 16*S + P, as one block, so that each step starts in the gaps of the one before.
routine add_digit short
  twice(S)
  twice(S)
  twice(S)
  twice(S)
  plus(P)
  return

# The carry says whether y is 0 modulo m.
routine test_zero short
  y = y * 1 mod m
  normalize(y, m)
  test y - 1
  return

# The carry says whether N.y^2 = N.x^3 + a*N.x + b*N.z, where N.z is 1, or N is all 0.
routine test_equation short
  xx = N.x * N.x mod m
  minus_y = 2 * m - N.y
  y = xx * N.x + a * N.x + b * N.z + minus_y * N.y mod m
  call test_zero
  return

routine open_curve short
  refuse unsupported if curve_too_long
  call open
  refuse out_of_range if exp_misfit
  test m - 5
  refuse bad_modulus if carry
  load_residue(a, CURVE_A)
  load_residue(b, CURVE_B)
  call prepare
  one = m.r2 * 1 mod m
  a = a * m.r2 mod m
  b = b * m.r2 mod m
  b3 = 3 * b
  minus_a = 2 * m - a
  minus_b3 = 6 * m - b3
  minus_aa = minus_a * a mod m

  # A singular curve has 4a^3 + 27b^2 = 0.
  aaa = minus_aa * minus_a mod m
  bb9 = b3 * b3 mod m
  y = 4 * aaa + 3 * bb9
  call test_zero
  refuse bad_input if carry
  return

# N, in plain affine coordinates, is checked and brought into Montgomery form.
routine enter_point short
  N.x = N.x * m.r2 mod m
  N.y = N.y * m.r2 mod m
  N.z = one
  call test_equation
  refuse not_on_curve if no_carry
  return

# The table gets 0*N to 15*N.
macro tabulate(multiples)
  infinity(S)
  index = 0
next:
  copy(multiples, S)
  index += 1
  jump full if index_zero
  call add
  jump next
full:
end

# Makes S affine, checks it, and responds.
routine deliver_point short
  y = S.y
  call test_zero
  acc_q = y
  y = S.z
  call test_zero
  acc_q = acc_q + y
  test acc_q - 1
  refuse unsupported if carry

  # 1/z = z^(m - 2) by Fermat's theorem, and 0 for infinity. That mostly fails if m is no prime.
  y = m - 2
  store y to SCRATCH mod_bytes
  x = S.z
  raise_secret(SCRATCH, mod_bytes)
  N.x = S.x * acc mod m
  N.y = S.y * acc mod m
  N.z = S.z * acc mod m
  z = N.z * S.z mod m
  y = z + 2 * m - S.z
  call test_zero
  refuse bad_modulus if no_carry
  call test_equation
  refuse bad_input if no_carry

  x = N.x * 1 mod m
  acc = N.y * 1 mod m
  normalize(x, m)
  normalize(acc, m)
  store x to RESULT mod_bytes
  store acc to RESULT_Y mod_bytes
  y = N.z
  call test_zero
  finish infinity_if_carry

operation 8 point_multiply short
  call open_curve
  load_residue(N.x, X)
  load_residue(N.y, Y)
  call enter_point
  tabulate(P)

  scan exp_bytes
  advance 4
  fetch nibble K
  copy(S, P)
next:
  advance 4
  fetch nibble K
  call add_digit
  jump next if more_digits
  call deliver_point

operation 9 point_double_multiply short
  call open_curve
  load_residue(x, QX)
  load_residue(acc, QY)
  load_residue(N.x, X)
  load_residue(N.y, Y)
  call enter_point
  tabulate(P)
  N.x = x
  N.y = acc
  call enter_point
  tabulate(Q)

  scan exp_bytes
  advance 4
  fetch nibble K
  copy(S, P)
  jump second
next:
  advance 4
  fetch nibble K
  call add_digit
second:
  fetch second_nibble L
  copy(N, Q)
  call add
  jump next if more_digits
  call deliver_point
