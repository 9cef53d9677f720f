# Arithmetic modulo an odd number.

# v, a global below 2*modulus, becomes the least residue.
macro normalize(v, modulus)
  test less = v - modulus
  v = less if no_carry
end

macro load_residue(v, from_slot)
  load v from from_slot mod_bytes
  test v - m
  refuse out_of_range if no_carry
end

# Only before the first scan, while the position is 0.
macro require_odd(in_slot)
  source in_slot
  fetch bit
  refuse bad_modulus if index_zero
end

# Checks and loads a modulus.
macro open_from(in_slot)
  refuse bad_modulus if mod_empty
  refuse out_of_range if mod_too_long
  require_odd(in_slot)
  length mod_bytes
  load m from in_slot mod_bytes
  test m - 3
  refuse bad_modulus if carry
end

macro copy_modulus(to, from)
  to = from
  to.inv = from.inv
  to.r2 = from.r2
end

# acc becomes 1 unless the two are equal.
macro compare(v, known)
  gap = v - known
  test -gap
  acc = 1 if carry
end

# m.inv and m.r2: from the context, which is first made anew if it is another modulus's.
macro prepare_in(CONTEXT, known)
  recall CONTEXT mod_bytes
  jump anew if not_kept
  gap = m - known
  test -gap
  m.inv = known.inv
  m.r2 = known.r2
  jump anew if differs
  return
anew:
  call prepare
  copy_modulus(known, m)
  keep CONTEXT mod_bytes
  return
end

routine open
  open_from(MODULUS)
  return

routine open_two_operands
  call open
  load_residue(x, A)
  load_residue(y, B)
  return

routine open_power
  call open
  refuse out_of_range if exp_misfit
  load_residue(x, A)
  return

# m.inv by Newton's method. -m is right in three bits, and each of twelve steps doubles that.
routine invert_modulus
  m.inv = -m
  index = 6
newton:
  e = m * m.inv low
  better = 2 * m.inv + e * m.inv low
  e = m * better low
  m.inv = 2 * better + e * better low
  index -= 1
  jump newton if index_nonzero
  return

# m.inv and m.r2, in a time that depends on R alone: m may have any number of leading zeros.
# Overwrites y, acc, w and the first table.
routine prepare
  call invert_modulus

  # The table gets 2^(2^i), for as long as that is below R.
  y = 2
  index = 15
square:
  index += 1
  power = y
  w = y * y
  y = w.lo
  test -w.hi
  jump square if no_carry

  # With these, shift m left as far as it goes. R - acc is then R modulo m, and at most R/2.
  acc = m
  index += 1
shift:
  index -= 1
  w = acc * power
  test -w.hi
  acc = w.lo if no_carry
  jump shift if index_nonzero
  m.r2 = -acc

  # That is 1 in Montgomery form; square and double it into R. The sixteen bits of log2(R) start
  # with three zeros, and each squaring doubles the leading zeros of a value that is far above m.
raise:
  m.r2 = m.r2 * m.r2 mod m
  index -= 1
  jump doubled if r_bit_clear
  m.r2 = 2 * m.r2
doubled:
  jump raise if index_nonzero
  return

routine prepare_public
  prepare_in(PUBLIC, public)

# The carry says whether y, below 2m, is 0 modulo m.
routine test_zero
  normalize(y, m)
  test y - 1
  return

# acc, below 2m, is the result.
routine deliver
  normalize(acc, m)
  store acc to RESULT mod_bytes
  finish

# One window of four bits.
macro window(v, entry, modulus)
  t = v * v mod modulus
  t = t * t mod modulus
  t = t * t mod modulus
  t = t * t mod modulus
  v = t * entry mod modulus
end

# acc = x^(the scanned exponent), both in Montgomery form, in a time that depends on the length alone.
routine raise_secret
  index = 0
  acc = m.r2 * 1 mod m
  y = acc
fill:
  power = y
  y = y * x mod m
  index += 1
  jump fill if index_nonzero
  advance 4
  fetch nibble
  acc = power
next:
  advance 4
  fetch nibble
  window(acc, power, m)
  jump next if more_digits
  return

# acc = x^EXPONENT, below 2m, in a time that depends on the exponent.
routine raise_public
  x = x * m.r2 mod m
  acc = 1
  source EXPONENT
  scan exp_bytes
leading_zero:
  return if no_more_digits
  advance 1
  fetch bit
  jump leading_zero if index_zero
  acc = x
next:
  jump leave if no_more_digits
  acc = acc * acc mod m
  advance 1
  fetch bit
  jump next if index_zero
  acc = acc * x mod m
  jump next
leave:
  acc = acc * 1 mod m
  return

operation 0 montgomery_product
  call open_two_operands
  call invert_modulus
  acc = x * y mod m
  jump deliver

operation 1 product
  call open_two_operands
  acc_q = y
  call prepare
  t = x * acc_q mod m
  acc = t * m.r2 mod m
  jump deliver

operation 2 sum
  call open_two_operands
  acc = x + y
  jump deliver

operation 3 difference
  call open_two_operands
  acc = x + m - y
  jump deliver

operation 4 reduce
  call open
  call prepare

routine reduce_a
  load w from A twice_mod_bytes
  t = w mod m
  acc = t * m.r2 mod m
  jump deliver

operation 5 power
  call open_power
  call prepare
  x = x * m.r2 mod m
  source EXPONENT
  scan exp_bytes
  call raise_secret
  acc = acc * 1 mod m
  jump deliver

operation 6 power_public
  call open_power
  call prepare_public
  call raise_public
  jump deliver

operation 15 zeroize
  erase
  index = 0
flush:                          # the queue's addresses have followed secret digits
  test 0
  index += 1
  jump flush if index_nonzero
  finish
