# The width-5 tau-adic NAF stores eight multiples of P, and the same of Q. With c for the conjugate of
# tau they are 1, c, c^2, c^3, c^4, tau - c, tau - mu c^2 and tau + c^3, as in wtnaf.cpp.

include formulas

macro store_sum(n, P, Q)
  add(Sum, P, Q)
  store(n, Sum)
end

macro store_multiples(R, n0, n1, n2, n3, n4, n5, n6, n7)
  store(n0, R)
  store_conjugate(n1, C1, R)
  store_conjugate(n2, C2, C1)
  store_conjugate(n3, C3, C2)
  store_conjugate(n4, C4, C3)

  Tau.XX = R.XX^2
  Tau.ZZ = R.ZZ^2
  Tau.S = R.S^2
  Tau.U = R.U^2
  Tau.T = R.ZZ

  negate(Minus, C1)
  store_sum(n5, Tau, Minus)
  negate(Minus, C2)
  Minus.S = a*C2.U + (a + 1)*C2.S
  Minus.U = a*C2.S + (a + 1)*C2.U
  store_sum(n6, Tau, Minus)
  store_sum(n7, Tau, C3)
end

routine prepare
  enter(P, px, py)
  enter(Q, qx, qy)
  store_multiples(P, 0, 1, 2, 3, 4, 5, 6, 7)
  store_multiples(Q, 8, 9, 10, 11, 12, 13, 14, 15)
  begin_sum()
