# The RSA private operation. The powers modulo p (in m) and q run side by side, so that each one's
# products fill the other's latency.

routine prepare_prime
  test m - 3
  refuse bad_modulus if carry
  call prepare
  return

# Checks the key, whose modulus is in m. Unless it is the kept one, all three of its moduli are
# prepared anew, so the time does not tell which of them differs.
routine open_key
  require_odd(PRIME_P)
  require_odd(PRIME_Q)
  refuse bad_input if prime_misfit
  recall KEY mod_bytes
  jump anew if not_kept
  recall PRIMES prime_bytes
  jump anew if not_kept
  acc = 0
  compare(m, key.n)
  length prime_bytes
  load x from PRIME_P prime_bytes
  load y from PRIME_Q prime_bytes
  compare(x, key.p)
  compare(y, q)
  test -acc
  jump anew if differs
  return
anew:
  forget KEY
  length prime_bytes
  load m from PRIME_Q prime_bytes
  call prepare_prime
  copy_modulus(q, m)
  load m from PRIME_P prime_bytes
  call prepare_prime
  copy_modulus(key.p, m)
  length mod_bytes
  load m from MODULUS mod_bytes
  call prepare
  copy_modulus(key.n, m)
  keep PRIMES prime_bytes
  keep KEY mod_bytes
  length prime_bytes
  return

operation 19 prepare_key
  call open
  call open_key
  finish

# v = w in Montgomery form, and unit = 1.
macro enter(v, unit, modulus)
  t = w mod modulus
  t = t * modulus.r2 mod modulus
  v = t * modulus.r2 mod modulus
  unit = modulus.r2 * 1 mod modulus
end

# Both tables get the powers of w.
macro fill_tables()
  copy_modulus(m, key.p)
  enter(x, acc, m)
  enter(y, acc_q, q)
  w.lo = acc
  w.hi = acc_q
  index = 0
fill: repeats
  power = w.lo
  power_q = w.hi
  w.lo = w.lo * x mod m
  w.hi = w.hi * y mod q
  index += 1
  jump fill if index_nonzero
end

# x = that number to the two scanned exponents, modulo p and q. It leaves m = n.
macro raise_and_join()
  advance 4
  fetch nibble
  fetch second nibble
  acc = power
  acc_q = power_q
next: repeats
  advance 4
  fetch nibble
  fetch second nibble
  window(acc, power, m)
  window(acc_q, power_q, q)
  jump next if more_digits

  # Garner's recombination: w = s_q + q*((s_p - s_q)/q mod p).
  load y from Q_INVERSE prime_bytes
  w.lo = acc_q * 1 mod q
  normalize(w.lo, q)
  w.hi = 0
  s_q = w.lo * m.r2 mod m
  gap = acc + 2 * m - s_q
  x = gap * y mod m
  normalize(x, m)
  w = w + q * x
  store w to SCRATCH mod_bytes
  length mod_bytes
  load x from SCRATCH mod_bytes
  copy_modulus(m, key.n)
end

# A wrong result would give a factor away, so x stays inside unless its power by e is the input.
macro release_checked()
  acc_q = x
  test x - m
  refuse bad_input if no_carry
  call raise_public
  normalize(acc, m)
  load y from A mod_bytes
  acc = acc - y
  test -acc
  refuse bad_input if carry
  store acc_q to RESULT mod_bytes
  finish
end

operation 7 rsa_private
  call open_power
  call open_key
  load w from A mod_bytes
  fill_tables()
  source DP DQ
  scan prime_bytes
  raise_and_join()
  release_checked()
