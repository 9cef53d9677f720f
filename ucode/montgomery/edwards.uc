# Points of -x^2 + y^2 = 1 + d x^2 y^2 modulo 2^255 - 19, in the extended coordinates of "Twisted
# Edwards curves revisited": t is xy/z. The addition has no exception on this curve.
#
# The methods are those of multiply.uc. The fold's loops are written out, since latency counts there.
# The others call one addition and one doubling, which keeps the ROM small.

macro copy_extended(to, from)
  copy(to, from)
  to.t = from.t
end

macro neutral(point)
  point.x = 0
  point.y = 1
  point.z = 1
  point.t = 0
end

# The point (e/g, h/f). Its t is apart, since a doubling does not read it.
macro complete(to, e, f, g, h)
  to.x = e * f mod m
  to.y = g * h mod m
  to.z = f * g mod m
end

# (x1, y1) + T, where f and g are z1*z2 -+ d*t1*t2. Only T may be an entry of a table.
macro finish_sum(sum, x1, y1, T, f, g)
  e = x1 * T.y + y1 * T.x mod m
  h = y1 * T.y + x1 * T.x mod m
  complete(sum, e, f, g, h)
  sum.t = e * h mod m
end

# ---- By the fold: each step is two products deep ----

macro fold_double(to, from, e, h)
  e = 2 * from.x * from.y
  h = from.y * from.y + from.x * from.x
  g = from.y * from.y - from.x * from.x
  f = 2 * from.z * from.z + from.x * from.x - from.y * from.y
  complete(to, e, f, g, h)
end

macro fold_twice(to, from)
  fold_double(to, from, e, h)
  to.t = e * h
end

# dt is d*P.t.
macro fold_plus(sum, P, dt, T)
  f = P.z * T.z - dt * T.t
  g = P.z * T.z + dt * T.t
  finish_sum(sum, P.x, P.y, T, f, g)
end

macro fold_plus_affine(sum, P, T)
  f = P.z - P.t * T.z
  g = P.z + P.t * T.z
  finish_sum(sum, P.x, P.y, T, f, g)
end

macro fold_into(bucket, digit_sign, dt)
  signed_x = m4 + digit_sign * J.x
  signed_dt = m4 + digit_sign * dt
  f = J.z * bucket.z - signed_dt * bucket.t
  g = J.z * bucket.z + signed_dt * bucket.t
  finish_sum(bucket, signed_x, J.y, bucket, f, g)
end

routine fold.edwards_add folded_25519
  dt = ed.d * F.t
  fold_plus(E, F, dt, E)
  return

routine fold.edwards_double folded_25519
  fold_twice(J, J)
  return

routine fold.fill_buckets folded_25519
next: repeats
  fetch signed
  fetch second signed
  dt = ed.d * J.t
  fold_into(first, sign, dt)
  fold_into(second, second_sign, dt)
  fold_double(once, J, e1, h1)
  fold_double(again, once, e2, h2)
  fold_double(thrice, again, e3, h3)
  fold_twice(J, thrice)
  advance 4
  jump next if more_digits
  return

routine fold.sum_buckets folded_25519
  index = 8
  copy_extended(F, first)
  settle
next: repeats
  index -= 1
  dt = ed.d * F.t
  fold_plus(E, F, dt, E)
  fold_plus(F, F, dt, first)
  jump next if index_nonzero
  return

# Two sums side by side, each with two of the tables.
routine fold.edwards_comb folded_25519
  neutral(F)

routine fold.edwards_comb_onto folded_25519
next: repeats
  advance 1
  fetch teeth
  fold_twice(low, E)
  fold_twice(high, F)
  fold_plus_affine(lower, low, ed.comb0)
  fold_plus_affine(higher, high, ed.comb2)
  fold_plus_affine(E, lower, ed.comb1)
  fold_plus_affine(F, higher, ed.comb3)
  jump next if more_digits
  jump fold.edwards_add

# ---- In Montgomery form ----

routine mont.edwards_add many_words
  F.dt = ed.d * F.t mod m

routine mont.add_scaled many_words
  zz = E.z * F.z mod m
  tt = E.t * F.dt mod m
  f = m4 + zz - tt
  g = zz + tt
  finish_sum(E, E.x, E.y, F, f, g)
  return

routine mont.edwards_double many_words
  xx = J.x * J.x mod m
  yy = J.y * J.y mod m
  zz = J.z * J.z mod m
  e = 2 * J.x * J.y mod m
  h = yy + xx
  g = m4 + yy - xx
  f = 2 * zz + 2 * m4 - g
  complete(J, e, f, g, h)
  J.t = e * h mod m
  return

macro mont_into(bucket, digit_sign)
  F.x = m4 + digit_sign * J.x
  F.dt = m4 + digit_sign * x
  copy_extended(E, bucket)
  call mont.add_scaled
  copy_extended(bucket, E)
end

routine mont.fill_buckets many_words
next:
  fetch signed
  fetch second signed
  x = ed.d * J.t mod m
  F.y = J.y
  F.z = J.z
  mont_into(first, sign)
  mont_into(second, second_sign)
  call mont.edwards_double
  call mont.edwards_double
  call mont.edwards_double
  call mont.edwards_double
  advance 4
  jump next if more_digits
  return

# Once, this leaves in each bucket the sum of those from the top down to it.
routine mont.sum_buckets many_words
  call mont.sweep
  neutral(E)

routine mont.sweep many_words
  index = 8
next:
  copy_extended(F, first)
  call mont.edwards_add
  copy_extended(first, E)
  index -= 1
  jump next if index_nonzero
  return

macro mont_plus_affine(point)
  F.x = point.x
  F.y = point.y
  F.dt = point.z
  call mont.add_scaled
end

routine mont.edwards_comb many_words
  F.z = ed.one
next:
  advance 1
  fetch teeth
  copy(J, E)
  call mont.edwards_double
  copy_extended(E, J)
  mont_plus_affine(ed.comb0)
  mont_plus_affine(ed.comb1)
  mont_plus_affine(ed.comb2)
  mont_plus_affine(ed.comb3)
  jump next if more_digits
  return

# ---- Building the comb ----

macro comb_routines(K, kind)

# The entries whose highest tooth is F.
routine K.add_edwards_tooth kind
next:
  u = ed.parent.x
  z = ed.parent.z
  E.x = u * z mod m
  E.y = z * ed.parent.y mod m
  E.z = z * z mod m
  E.t = u * ed.parent.y mod m
  call K.edwards_add
  copy(ed.entry, E)
  next_entry
  jump next if old_tooth
  return

# One inverse serves all entries. Each x and y is multiplied by the z of those before it ...
routine K.gather_z kind
next:
  ed.entry.x = E.z * ed.entry.x mod m
  ed.entry.y = E.z * ed.entry.y mod m
  E.z = E.z * ed.entry.z mod m
  next_entry
  jump next if more_entries
  return

# ... and then by acc, the inverse of those and its own.
routine K.make_entries_affine kind
  y = ed.d * acc mod m
next:
  u = acc * ed.backwards.x mod m
  dv = y * ed.backwards.y mod m
  ed.backwards.y = acc * ed.backwards.y mod m
  acc = acc * ed.backwards.z mod m
  y = y * ed.backwards.z mod m
  ed.backwards.x = u
  ed.backwards.z = u * dv mod m
  next_entry
  jump next if more_entries
  return
end

comb_routines(fold, folded_25519)
comb_routines(mont, many_words)

# ---- Either way ----

macro either(name, with_fold, without)
routine name
  jump without if no_fold
  jump with_fold
end

either(edwards_add, fold.edwards_add, mont.edwards_add)                 # E = E + F
either(edwards_double, fold.edwards_double, mont.edwards_double)        # J = 2J
either(add_edwards_tooth, fold.add_edwards_tooth, mont.add_edwards_tooth)
either(gather_z, fold.gather_z, mont.gather_z)

# m = p, and the constants of the formulas.
routine use_edwards short
  call use_25519
  load x from constant D
  y = 1
  call enter_loops
  ed.d = x
  ed.one = y
  return

# J = (x, y), which are in Montgomery form.
routine take_point short
  J.x = x
  J.y = y
  J.z = m.r2 * 1 mod m
  J.t = x * y mod m
  return

routine take_base short
  load x from constant BASE_X
  load y from constant BASE_Y
  x = x * m.r2 mod m
  y = y * m.r2 mod m
  jump take_point

# Adds multiples of J to the buckets of both tables, for two scalars below 2^255.
routine fill_buckets short
  index = 9
next:
  index -= 1
  neutral(first)
  neutral(second)
  jump next if index_nonzero
  scan mod_bytes
  rescan nibble
  jump mont.fill_buckets if no_fold
  jump fold.fill_buckets

# E = the first scalar times that point.
routine sum_buckets short
  neutral(E)
  jump mont.sum_buckets if no_fold
  jump fold.sum_buckets

# E = x*B
routine multiply_by_x short
  store x to U1 mod_bytes
  source U1

# E = the source times B.
routine multiply_edwards_base short
  recall EDWARDS_COMB mod_bytes
  jump combed if kept
  call take_base
  call fill_buckets
  jump sum_buckets
combed:
  neutral(E)
  scan mod_bytes
  rescan teeth
  jump mont.edwards_comb if no_fold
  jump fold.edwards_comb

# As use_edwards, and builds the comb, unless it is there already or cannot be.
routine open_edwards short
  call use_edwards
  return if no_comb
  recall EDWARDS_COMB mod_bytes
  return if kept

  # The other comb stays if its numbers are as long as these, and those leave room.
  recall COMB mod_bytes
  jump evict if not_kept
  jump build if combs_apart
evict:
  forget COMB
build:
  call take_base
  scan mod_bytes

routine build_edwards_comb short
  jump new_table
spacing:
  rescan teeth
next:
  call edwards_double
  advance 1
  jump next if more_digits
  jump tooth if old_table
new_table:
  ed.entry.x = 0
  ed.entry.y = 1
  ed.entry.z = 1
  next_entry
tooth:
  copy_extended(F, J)
  call add_edwards_tooth
  jump spacing if more_entries

  call gather_z
  call invert_z
  jump montgomery if no_fold
  t = acc * 1 mod m
  acc = t * 1 mod m
  call fold.make_entries_affine
  jump built
montgomery:
  call mont.make_entries_affine
built:
  keep EDWARDS_COMB mod_bytes
  return
