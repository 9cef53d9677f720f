# Multiples of points, into S. The caller has checked the points, and scanned the scalars.
#
# k*Q goes from right to left. Only the doublings of Q wait for one another. In their shadow, each
# signed digit adds the doubled point, or its opposite, to the bucket of the digit's magnitude.
# Bucket 0 is never read. A scalar has one more signed digit than it has nibbles.
#
# k*G uses the comb. Its twenty teeth are the points 2^(s*i)*G, and each of four tables holds the 32
# sums of five of them. So s rounds of one doubling and four additions take 20s bits.

macro window_of(K, double, chain, bucket, digit_sign)
  project(N, chain)
  N.y = p4 + digit_sign * chain.y
  double(once, chain)
  double(again, once)
  double(thrice, again)
  double(chain, thrice)
  plus(K, bucket, N, bucket)
end

routine empty_buckets short
  index = 9
next:
  index -= 1
  infinity(first)
  infinity(second)
  jump next if index_nonzero
  return

# What is the same for every way of doubling.
macro routines_in(K, kind)

# S = S + U
routine K.add kind
  plus(K, S, S, U)
  return

# S = the sum of i times bucket i, which is the sum of the sums from the top bucket down.
routine K.empty_out kind
  index = 8
  copy(U, first)
  infinity(S)
next: repeats
  index -= 1
  plus(K, S, S, U)
  plus(K, U, U, first)
  jump next if index_nonzero
  return

routine K.comb kind
  infinity(S)

routine K.comb_onto kind
  rescan teeth
next: repeats
  advance 1
  fetch teeth
  twice(K, doubled, S)
  copy(low, comb0)
  copy(high, comb2)
  plus(K, lower, low, comb1)
  plus(K, higher, high, comb3)
  plus(K, part, doubled, lower)
  plus(K, S, part, higher)
  jump next if more_digits
  return

# The entries whose highest tooth is U.
routine K.add_tooth kind
  settle
next: repeats
  plus(K, entry, U, parent)
  next_entry
  jump next if old_tooth
  return
end

macro routines_by(way, K, r2, kind, start, double)

routine way.multiply kind
  start(K, r2, J, Q)
  call empty_buckets

routine way.fill_from_j kind
  rescan signed
next: repeats
  fetch signed
  window_of(K, double, J, first, sign)
  advance 4
  jump next if more_digits
  jump K.empty_out

routine way.build kind
  start(K, r2, J, G)
  jump new_table
spacing:
  rescan teeth
next: repeats
  double(J, J)
  advance 1
  jump next if more_digits
  jump tooth if old_table
new_table:
  infinity(entry)
  next_entry
tooth:
  project(U, J)
  U.y = J.y
  call K.add_tooth
  jump spacing if more_entries
  return
end

routines_in(mont, short)
routines_in(plain, folded)
routines_by(fold, plain, plain.one, folded, shallow_start, shallow_double)
routines_by(word, mont, p.r2, one_word, shallow_start, shallow_double)
routines_by(words, mont, p.r2, many_words, frugal_start, frugal_double)

# S = S + U
routine add
  jump plain.add if folds
  jump mont.add

# S = k*Q
routine multiply
  jump fold.multiply if folds
  jump word.multiply if one_word
  jump words.multiply

# S = k*G, after open_generator.
routine multiply_base short
  recall COMB mod_bytes
  jump plainly if not_kept
  jump plain.comb if folds
  jump mont.comb
plainly:
  Q.x = G.x
  Q.y = G.y
  jump multiply

# The comb for G, after open_generator, unless it is there already or cannot be.
macro build_comb_for(scalar_bytes)
  return if no_comb
  recall COMB scalar_bytes
  return if kept
  base.x = G.x
  base.y = G.y
  jump apart if combs_apart
  forget EDWARDS_COMB
apart:
  scan scalar_bytes
  call build
  keep COMB scalar_bytes
  return
end

routine build_comb short
  build_comb_for(mod_bytes)

routine build
  jump fold.build if folds
  jump word.build if one_word
  jump words.build

# ---- k*G + l*Q without a comb ----

# The fold leaves room for two chains of doublings side by side.
routine multiply_two_folded folded
  shallow_start(plain, plain.one, J, G)
  shallow_start(plain, plain.one, H, Q)
  call empty_buckets
  rescan signed
next: repeats
  fetch signed
  fetch second signed
  window_of(plain, shallow_double, J, first, sign)
  window_of(plain, shallow_double, H, second, second_sign)
  advance 4
  jump next if more_digits
  index = 8
merge: repeats
  copy(other, second)
  plus(plain, first, other, first)
  index -= 1
  jump merge if index_nonzero
  jump plain.empty_out

# The table gets 0 to 15 times the point.
macro tabulate(multiples, point)
  U.x = point.x * p.r2 mod p
  U.y = point.y * p.r2 mod p
  U.z = mont.one
  infinity(S)
  index = 0
next:
  copy(multiples, S)
  index += 1
  jump full if index_zero
  call mont.add
  jump next
full:
end

# Otherwise the two share their doublings, from left to right.
routine multiply_two short
  jump multiply_two_folded if folds
  tabulate(first, G)
  tabulate(second, Q)
  advance 4
  fetch nibble
  fetch second nibble
  copy(S, first)
  copy(U, second)
  call mont.add
next: repeats
  advance 4
  fetch nibble
  fetch second nibble
  twice(mont, by2, S)
  twice(mont, by4, by2)
  twice(mont, by8, by4)
  twice(mont, by16, by8)
  copy(one, first)
  plus(mont, both, one, second)
  plus(mont, S, by16, both)
  jump next if more_digits
  return
