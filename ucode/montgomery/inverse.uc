# Inverses modulo a prime m: by the inverter, or by Fermat's theorem where that is absent or too
# short. x is below m, and acc becomes R/x, or 0 for an x of 0. Both ways overwrite y and w.

# Other work may go on, with other values in m and x, until end_inverse.
routine begin_inverse
  return if no_inverter
  store m to inverter
  store x to inverter
  invert mod_bytes
  return

# The inverter's number lies above -2^10 m, and so above -4R: 2mR makes it positive.
routine end_inverse
  jump invert_by_fermat if no_inverter
  y = m.r2 * m.r2 mod m
  await
  load w from inverter
  w.hi = w.hi + 2 * m
  t = w mod m
  acc = t * y mod m
  jump check_inverse

# Overwrites the first table too. This mostly fails if m is no prime.
routine invert_by_fermat
  y = m - 2
  store y to SCRATCH mod_bytes
  x = x * m.r2 mod m
  source SCRATCH
  scan mod_bytes
  call raise_secret
  x = x * 1 mod m

# x times its inverse is 1, unless x is 0.
routine check_inverse
  y = x * acc mod m
  normalize(y, m)
  test x - 1
  y = 1 if carry
  gap = y - 1
  test -gap
  refuse bad_modulus if carry
  return
