# The whole of the lean ladder.
input px py pa pb scale

# Each step leaves a sum S and a double T. `select` says whether point 1 is T or S. In a step that
# is the point to double, and after the last it is k*P.
choose X1 = XT XS
choose Z1 = ZT ZS
choose X2 = XS XT
choose Z2 = ZS ZT

include prepare
  # S = P and T = O, for any scale but 0. It is 1 unless the request is blinded. Each is set by the
  # unit that sets it in a step.
  XS = x * scale
  ZS = scale
  XT = scale * scale
  ZT = scale + scale

loop step
  A = XT * ZS
  B = XS * ZT
  C = X1 * Z1
  double_x = b * Z1^4 + X1^4
  ZS = (A + B)^2
  ZT = C^2
  XT = double_x
  XS = x * ZS + A * B

include recover
