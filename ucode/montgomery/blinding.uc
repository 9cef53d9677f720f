# The blinded operations, and what they share. A request runs one if the request before it was BLIND.
# The slot RANDOM then holds 64 random bytes. Every random number of that request follows from them.

second_page

operation 12 blind
  finish

# v = a random number, at most m. Overwrites w.
macro draw(v)
  load w from RANDOM 64 bytes
  t = w mod m
  v = t * 1 mod m
end

# w = x + r*acc, for an order acc and a random r. An order may be a power of two but for its lower
# half. So r has more than half of its bits, and no bit of the scalar shows through.
routine stretch
  load y from RANDOM mask_bytes

routine stretch_by_y
  w.lo = x
  w.hi = 0
  w = w + y * acc
  return

# The scan begins on w.
routine scan_stretched
  store w to U1 blinded_bytes
  source U1
  scan blinded_bytes
  return

# k + r*n, for the ladder over GF(2^m).
operation 10 blinded.scalar
  refuse unsupported if unblindable
  refuse out_of_range if mod_too_long
  length mod_bytes
  load x from K mod_bytes
  load acc from ORDER mod_bytes
  call stretch
  store w to RESULT blinded_bytes
  finish
