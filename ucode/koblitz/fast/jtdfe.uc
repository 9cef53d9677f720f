# JTDFE stores P, Q, P + Q and P - Q, each times the powers 0 to 4 of the conjugate of tau.
# That conjugate is mu - tau; the look-up table sees to the sign.

include formulas

routine prepare
  enter(P, px, py)
  enter(Q, qx, qy)
  negate(minus_Q, Q)
  add(Sum, P, Q)
  add(Difference, P, minus_Q)
  store(0, P)
  store(1, Q)
  store(2, Sum)
  store(3, Difference)

  store_conjugate(4, P1, P)
  store_conjugate(5, Q1, Q)
  store_conjugate(6, Sum1, Sum)
  store_conjugate(7, Difference1, Difference)
  store_conjugate(8, P2, P1)
  store_conjugate(9, Q2, Q1)
  store_conjugate(10, Sum2, Sum1)
  store_conjugate(11, Difference2, Difference1)
  store_conjugate(12, P3, P2)
  store_conjugate(13, Q3, Q2)
  store_conjugate(14, Sum3, Sum2)
  store_conjugate(15, Difference3, Difference2)
  store_conjugate(16, P4, P3)
  store_conjugate(17, Q4, Q3)
  store_conjugate(18, Sum4, Sum3)
  store_conjugate(19, Difference4, Difference3)
  begin_sum()
