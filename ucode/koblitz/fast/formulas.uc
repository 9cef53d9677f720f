# Points of y^2 + xy = x^3 + ax^2 + 1 in the coordinates of "Efficient and Complete Formulas for
# Binary Curves", whose addition law has no exception on the subgroup of odd order.
#
# With s = y + x^2 + ax, a point is (X : S : Z : T) for x = Z/X, s = S/X^2 and T = XZ. O has X = 0.
# The negative has U = S + T in place of S. Only the squares XX and ZZ of X and Z are kept.

input px py qx qy

# A point is in the subgroup if it can be halved, or twice so where a = 0 and the cofactor is 4.
macro enter(R, x, y)
  R.T = x
  R.XX = 1
  R.ZZ = R.T^2
  R.S = y + a*R.T + R.ZZ
  R.U = R.S + R.T
  flag off_curve = R.S * R.U + (R.ZZ + a*R.T + 1)^2
  flag off_subgroup = trace(R.T + a)
end

macro check_half(R, y)
  flag off_subgroup = trace((a + 1) * (half_trace(R.T) * R.T + y))
end

macro negate(R, P)
  R.XX = P.XX
  R.ZZ = P.ZZ
  R.S = P.U
  R.U = P.S
  R.T = P.T
end

# X, Z, R.S and R.T of P + Q: 8 products, or 7 where a = 0. Its callers go on from X and Z.
macro add_roots(R, P, Q)
  F = P.XX * Q.XX
  Z = P.ZZ * Q.ZZ + F
  SS = P.S * Q.S
  X = P.U * Q.U + SS
  A = a * P.T * Q.T + SS
  R.S = F*X + Z*A
  R.T = X * Z
end

macro add(R, P, Q)
  add_roots(R, P, Q)
  R.XX = X^2
  R.ZZ = Z^2
  R.U = R.S + R.T
end

# R = 2P/tau, the conjugate of tau times P: the square root of the sum P + P.
macro conjugate(R, P)
  Z = P.XX + P.ZZ
  R.T = P.T * Z
  R.S = P.XX * P.T + Z * (a*P.U + (a + 1)*P.S)
  R.XX = P.T^2
  R.ZZ = Z^2
  R.U = R.S + R.T
end

macro store(n, P)
  table.n.XX = P.XX
  table.n.ZZ = P.ZZ
  table.n.S = P.S
  table.n.U = P.U
  table.n.T = P.T
end

macro store_conjugate(n, R, P)
  conjugate(R, P)
  store(n, R)
end

# What every recoding's `prepare` ends with. Point 23 is O, and so is the sum R.
macro begin_sum()
  check_half(P, py)
  check_half(Q, qy)
  R.XX = 0
  R.ZZ = 1
  R.S = 1
  R.U = 1
  R.T = 0
  store(23, R)
end

# R = tau^gap (R + term). S and T come last out of the multiplier, so their powers are left to the
# next round.
loop add_term
  P.XX = R.XX
  P.ZZ = R.ZZ
  P.S = tau_last_gap(R.S)
  P.U = tau_last_gap(R.S + R.T)
  P.T = tau_last_gap(R.T)
  add_roots(R, P, term)
  R.ZZ = tau_gap(Z^2)
  R.XX = tau_gap(X^2)

# The only inversion. 1/0 is 0, so O leaves as (0, 0).
routine finish
  inverse = R.XX^-1
  flag finite = R.XX
  x = tau_last_gap(R.T) * inverse
  output x, tau_last_gap(R.S + a*R.T) * inverse + x*x
