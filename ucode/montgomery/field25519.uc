# What X25519 and Ed25519 share: arithmetic modulo p = 2^255 - 19 and modulo the subgroup's order L.
#
# Both moduli come from the constants with each request, and so disturb no other curve's context.
# Inner loops are written twice. Those named `fold` work on plain numbers, and those named `mont` in
# Montgomery form. A projective point is the same in both.

macro use_constant(NAME)
  load m from constant NAME
  load m.inv from constant NAME.inv
  load m.r2 from constant NAME.r2
end

routine open_25519 short
  refuse unsupported if no_25519
  refuse out_of_range if not_32_bytes
  length mod_bytes
  return

routine use_subgroup short
  use_constant(SUBGROUP)
  return

routine use_25519 short
  use_constant(FIELD)
  m4 = 4 * m
  return

# x and y become what the inner loops take.
routine enter_loops short
  jump montgomery if no_fold
  return
montgomery:
  x = x * m.r2 mod m
  y = y * m.r2 mod m
  return

# acc = R^2/E.z, or 0.
routine invert_z short
  x = E.z * 1 mod m
  normalize(x, m)
  call begin_inverse
  jump end_inverse

# x and acc become E.x/E.z and E.y/E.z, below 2m.
routine divide_by_z short
  call invert_z
  u = E.x * acc mod m
  v = E.y * acc mod m
  x = u * 1 mod m
  acc = v * 1 mod m
  return

# acc = acc^(2^252 - 3), from right to left, so that only the squarings wait for one another.
macro raise_for_root()
  t = acc * acc mod m
  y = t * t mod m
  settle
next: repeats
  t = y * y mod m
  part = acc * y mod m
  y = t * t mod m
  acc = part * t mod m
  advance 2
  jump next if more_digits
  return
end

routine mont.raise_for_root many_words
  raise_for_root()

routine fold.raise_for_root folded_25519
  raise_for_root()

# The same in Montgomery form.
routine raise_for_root short
  scan mod_bytes
  advance 6
  jump mont.raise_for_root if no_fold
  acc = acc * 1 mod m
  call fold.raise_for_root
  acc = acc * m.r2 mod m
  return
