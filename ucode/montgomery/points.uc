# Formulas for the points of y^2 = x^3 + ax + b modulo p.
#
# K names the form of the constants: `mont`, or `plain` in a folded routine. A projective point is
# the same in both forms, since all three of its coordinates change by one factor. So only the inner
# loops are written twice. Sums that subtract start from p.bias, and stay below 256 p^2.

macro copy(to, from)
  to.x = from.x
  to.y = from.y
  to.z = from.z
end

macro infinity(point)
  point.x = 0
  point.y = 1
  point.z = 0
end

# ---- Projective coordinates ----
#
# The addition law is that of "Complete addition formulas for prime order elliptic curves". It holds
# for equal points, opposite points and infinity (0 : 1 : 0), so nothing branches on a point. Its
# one exception, two points that differ by a point of order two, needs a curve of even order. It
# gives (0 : 0 : 0), which stays so through all later steps and is refused at the end.

# The sum from the products of two points: xy is x1*y2 + x2*y1, and so on. wide_xx, wide_xx3
# (3*x1*x2) and wide_yy are not yet reduced, since they mostly start other sums.
macro combine(K, sum, wide_xx, wide_xx3, wide_yy, zz, xy, xz, yz)
  xx = wide_xx mod p
  A = wide_yy - K.b3 * zz - K.a * xz mod p
  B = wide_yy + K.b3 * zz + K.a * xz mod p
  C = p.bias - K.aa * zz + K.a * xx + K.b3 * xz mod p
  D = wide_xx3 + K.a * zz mod p
  sum.x = p.bias - yz * C + xy * A mod p
  sum.y = D * C + A * B mod p
  sum.z = xy * D + yz * B mod p
end

# Only T may be an entry of a table.
macro plus(K, sum, P, T)
  zz = P.z * T.z mod p
  xz = P.x * T.z + T.x * P.z mod p
  xy = P.x * T.y + T.x * P.y mod p
  yz = P.y * T.z + T.y * P.z mod p
  wide_yy = p.bias + P.y * T.y
  wide_xx = P.x * T.x
  wide_xx3 = wide_xx + 2 * P.x * T.x
  combine(K, sum, wide_xx, wide_xx3, wide_yy, zz, xy, xz, yz)
end

# P + P, by the same law.
macro twice(K, sum, P)
  zz = P.z * P.z mod p
  xz = 2 * P.x * P.z mod p
  xy = 2 * P.x * P.y mod p
  yz = 2 * P.y * P.z mod p
  wide_yy = p.bias + P.y * P.y
  wide_xx = P.x * P.x
  wide_xx3 = wide_xx + 2 * P.x * P.x
  combine(K, sum, wide_xx, wide_xx3, wide_yy, zz, xy, xz, yz)
end

# ---- Jacobian coordinates, for doubling alone ----
#
# That has no exception: a point of order two gives (t^2 : t^3 : 0), which stays so.

# For numbers of one word, where latency counts: two and a half products deep. 2*t*u is a*z^4.
macro shallow_start(K, r2, to, from)
  four = 4 * r2
  eight = 8 * r2
  to.x = from.x * four mod p
  to.y = from.y * eight mod p
  to.z = 2 * K.one
  to.t = K.a
  to.u = 8 * K.one
end

macro shallow_double(to, from)
  M = 2 * from.u * from.t + from.x * from.x + 2 * from.x * from.x mod p
  YY = 2 * from.y * from.y mod p
  x2 = 2 * from.x
  x3 = 3 * from.x
  to.t = 2 * from.u * from.t mod p
  to.z = 2 * from.y * from.z mod p
  MM = M * M mod p
  MX = M * x3 mod p
  to.u = 2 * YY * YY mod p
  to.x = p.bias - 2 * x2 * YY + M * M mod p
  to.y = p.bias - 2 * YY * YY - M * MM + 2 * MX * YY mod p
end

# For longer numbers, where beats count: eight reductions. t is a*z^4, and x stays below 6p.
macro frugal_start(K, r2, to, from)
  to.x = from.x * r2 mod p
  to.y = from.y * r2 mod p
  to.z = K.one
  to.t = K.a
end

macro frugal_double(to, from)
  XX = from.x * from.x mod p
  YY = 2 * from.y * from.y mod p
  to.z = 2 * from.y * from.z mod p
  M = from.t + 3 * XX
  V = 2 * from.x * YY mod p
  wide = 2 * YY * YY
  W = wide mod p
  MM = M * M mod p
  to.x = p4 - 2 * V + MM
  gap = p4 + 3 * V - MM
  to.y = p.bias - 2 * YY * YY + M * gap mod p
  to.t = 2 * W * from.t mod p
end

# The projective x and z. The y is the same.
macro project(to, from)
  zz = from.z * from.z mod p
  to.x = from.x * from.z mod p
  to.z = zz * from.z mod p
end
