# ECDSA, ECDH and X25519 with a sealed key.

# The last results become r and s.
macro sign(nonce_counts_as, rest_counts_as)
  count nonce_counts_as
  move mod_bytes key.n to m.modulus
  move mod_bytes in.z to m.a
  run digest_reduce mod_bytes trusted
  move mod_bytes first to z
  move mod_bytes key.n to h.order
  move exp_bytes in.extra to h.head
  move mod_bytes key.d to h.key
  move mod_bytes z to h.digest
  run rfc6979 mod_bytes exp_bytes
  count rest_counts_as
  move mod_bytes first to m.nonce
  jump prime unless binary
  move mod_bytes first to m.k
  multiply_on_ladder(key.gx, key.gy, key.a, key.b, key.n)
  move mod_bytes first to m.x
  move mod_bytes z to m.digest
  move mod_bytes key.d to m.key
  arm()
  run sign_scalars mod_bytes trusted
  jump signed
prime:
  load_curve(key.gx, key.gy)
  move mod_bytes z to m.digest
  move mod_bytes key.n to m.order
  move mod_bytes key.d to m.key
  arm()
  run sign mod_bytes trusted
signed:
end

# It signs twice, nonce and all. Verifying would not do: a faulty nonce gives a valid signature, and
# that beside the right one gives the key away.
operation 10 sealed_sign
  open_key()
  match_number(key.n)
  gather()
  sign(nonce, operation)
  move mod_bytes first to out.first
  move mod_bytes second to out.second
  finish unless checks
  count checks
  move 8 request.lengths to receipt
  move mod_bytes in.z to receipt
  move exp_bytes in.extra to receipt
  move mod_bytes out.first to receipt
  move mod_bytes out.second to receipt
  sign(checks, checks)
  confirm(first, out.first)
  confirm(second, out.second)
  confirm_record()
  finish

operation 12 sealed_ecdh
  open_key()
  match_number(key.n)
  gather()
  jump on_ladder if binary
  load_curve(in.x, in.y)
  jump in_subgroup unless cofactor
  move mod_bytes key.n to m.k
  run point_multiply mod_bytes mod_bytes
  refuse not_in_subgroup unless infinity
in_subgroup:
  move mod_bytes key.d to m.k
  move mod_bytes key.n to m.order
  arm()
  run blinded_multiply mod_bytes
  jump agreed
on_ladder:
  move mod_bytes in.x to l.x
  move mod_bytes in.y to l.y
  move mod_bytes key.n to l.k
  move mod_bytes key.a to l.a
  move mod_bytes key.b to l.b
  run ladder
  refuse not_in_subgroup unless infinity
  move mod_bytes key.d to m.k
  multiply_on_ladder(in.x, in.y, key.a, key.b, key.n)
agreed:
  refuse bad_input if infinity
  move mod_bytes first to out.first
  finish

operation 13 sealed_x25519
  open_key()
  gather()
  move 32 in.u to m.x
  move 32 key.d to m.k
  arm()
  run x25519 32
  move 32 first to out.first
  finish
