# Random bytes, and the blinding of keys that are not sealed.

# SHA-512 of the port's 32 bytes and the driver's, as the last result.
macro mix()
wait:
  jump wait if gathering
  refuse no_entropy unless entropy
  move 32 port to h.message
  move 32 in.random to h.message + 8
  run sha512 64
end

macro gather()
  mix()
  move 64 first to block
end

# Takes the random bytes, which their hash replaces. That is the last result then.
macro draw(destination)
  move 64 block to destination
  move 64 block to h.message
  run sha512 64
  move 64 first to block
end

# The Montgomery engine's next request is blinded.
macro arm()
  draw(m.random)
  run blind
end

# The last result becomes k*P, on the ladder. k is in m.k.
macro multiply_on_ladder(px, py, a, b, order)
  move mod_bytes order to m.order
  arm()
  run blinded_scalar mod_bytes
  move blinded_bytes first to l.long_k
  move mod_bytes px to l.x
  move mod_bytes py to l.y
  move mod_bytes a to l.a
  move mod_bytes b to l.b
  draw(l.random)
  run ladder
end

operation 1 blind
  mix()
  move 64 first to m.random
  run blind
  finish

operation 2 blinded_binary_multiply
  refuse unsupported if not_field
  gather()
  move mod_bytes in.k to m.k
  multiply_on_ladder(in.x, in.y, in.curve_a, in.curve_b, in.order)
  move mod_bytes first to out.first
  move mod_bytes second to out.second
  finish
