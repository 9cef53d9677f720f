# X25519, after RFC 7748.
#
# A step of the ladder doubles (X2 : Z2), and adds it to (X3 : Z3). It writes its results crossed if
# the scalar's next bit differs from this one, so the swap takes no instruction. x is the input's u,
# and y is (A - 2)/4.

macro mont_step()
  advance 1
  fetch bit
  A = X2 + Z2
  B = m4 + X2 - Z2
  C = X3 + Z3
  D = m4 + X3 - Z3
  AA = A * A mod m
  BB = B * B mod m
  DA = D * A mod m
  CB = C * B mod m
  gap = m4 + AA - BB
  sum = DA + CB
  difference = m4 + DA - CB
  square = difference * difference mod m
  scaled = y * gap mod m
  factor = AA + scaled
  X2.crossed = AA * BB mod m
  X3.crossed = sum * sum mod m
  Z2.crossed = gap * factor mod m
  Z3.crossed = x * square mod m
end

routine mont.ladder many_words
next: repeats
  mont_step()
  jump next if more_digits
  return

# Two and a half products deep: each x is ready before its z, and takes the constant factors meanwhile.
macro fold_step()
  advance 1
  fetch bit
  ux2 = x * X2
  ux3 = x * X3
  ax2 = y * X2
  U = X2 * X3 - Z2 * Z3
  V = X3 * Z2 - X2 * Z3
  uV = ux3 * Z2 - ux2 * Z3
  P = X2 * X2 - Z2 * Z2
  Q = 2 * X2 * Z2
  T = 2 * X2 * X2 + 2 * Z2 * Z2 + ax2 * Z2
  X2.crossed = P * P
  X3.crossed = U * U
  Z2.crossed = Q * T
  Z3.crossed = V * uV
end

routine fold.ladder folded_25519
  y = 8 * y + 4
  settle
next: repeats
  fold_step()
  jump next if more_digits
  return

routine ladder
  jump mont.ladder if no_fold
  jump fold.ladder

# The scalar is doubled, so that the last step has a next bit, of 0. Its first bit is 1.
operation 16 x25519 short
  call open_25519
  call use_25519
  load acc from K mod_bytes clamped
  acc = 2 * acc
  store acc to U1 mod_bytes
  load x from POINT mod_bytes masked
  load y from constant A24
  X2 = x
  Z2 = 1
  X3 = 1
  Z3 = 0
  call enter_loops
  source U1
  scan mod_bytes
  advance 1
  index = 1
  call ladder

routine deliver_ladder short
  E.x = 0
  E.y = X2
  E.z = Z2
  call divide_by_z
  jump deliver

# The base point is edwards25519's, under u = (1 + y)/(1 - y).
operation 17 x25519_base short
  call open_25519
  call open_edwards
  load x from K mod_bytes clamped
  call multiply_by_x

routine deliver_u_of_sum short
  up = E.y * 1 mod m
  one = E.z * 1 mod m
  E.y = one + up
  E.z = m4 + one - up
  call divide_by_z
  jump deliver
