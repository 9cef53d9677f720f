# The RSA private operation on a random base, with random exponents.
#
# For a random r, let t = a*r^(e - 1). Then a^d = t*(t*r)^(d - 1), so r needs no inverse. Both steps
# are modulo n, and all work modulo p and q sees only the random t*r.

# r must not be a multiple of a prime, and so a prime must not be small.
macro require_large(prime, in_slot)
  load y from in_slot 8 bytes
  test y - prime
  refuse unsupported if no_carry
end

# The exponent less 1, and x times (prime - 1), into a slot.
macro blind_exponent(in_slot, prime, out_slot)
  load y from in_slot prime_bytes
  w.lo = y - 1
  w.hi = 0
  y = prime - 1
  w = w + x * y
  store w to out_slot blinded_prime_bytes
end

# acc = x^(e - 1) for an odd e, both in Montgomery form.
routine raise_to_e_less_1
  acc = m.r2 * 1 mod m
  source EXPONENT
  scan exp_bytes
leading_zero:
  advance 1
  return if no_more_digits
  fetch bit
  jump leading_zero if index_zero
  acc = x
next:
  acc = acc * acc mod m
  advance 1
  return if no_more_digits
  fetch bit
  jump next if index_zero
  acc = acc * x mod m
  jump next

operation 7 blinded.rsa_private
  call open_power
  refuse unsupported if unblindable
  call open_key
  require_large(key.p, PRIME_P)
  require_large(q, PRIME_Q)

  length mod_bytes
  copy_modulus(m, key.n)
  draw(x)
  store x to U2 8 bytes
  call raise_to_e_less_1
  load y from A mod_bytes
  t = y * acc mod m
  scalar = t * m.r2 mod m
  acc = t * x mod m
  normalize(acc, m)
  store acc to SCRATCH mod_bytes

  length prime_bytes
  load x from RANDOM 8 bytes
  blind_exponent(DP, key.p, U1)
  load x from U2 8 bytes
  blind_exponent(DQ, q, U2)
  load w from SCRATCH mod_bytes
  fill_tables()
  source U1 U2
  scan blinded_prime_bytes
  raise_and_join()
  x = x * scalar mod m
  normalize(x, m)
  acc = x
  jump deliver if no_checks
  release_checked()
