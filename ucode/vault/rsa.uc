# RSA's private operation with a sealed key.

macro load_public_key()
  move mod_bytes key.modulus to m.modulus
  move exp_bytes key.e to m.e
end

macro load_key()
  load_public_key()
  move prime_bytes key.prime_p to m.prime_p
  move prime_bytes key.prime_q to m.prime_q
  move prime_bytes key.dp to m.dp
  move prime_bytes key.dq to m.dq
  move prime_bytes key.q_inverse to m.q_inverse
  arm()
end

# One operation, on 2^25, shows that the numbers agree.
operation 4 seal_rsa
  refuse unsupported if rsa_misfit
  begin_record()
  move 4 request.lengths to key.lengths
  move mod_bytes in.modulus to key.modulus
  move exp_bytes in.e to key.e
  move prime_bytes in.prime_p to key.prime_p
  move prime_bytes in.prime_q to key.prime_q
  move prime_bytes in.dp to key.dp
  move prime_bytes in.dq to key.dq
  move prime_bytes in.q_inverse to key.q_inverse
  move mod_bytes zeros to m.a
  move 4 counter.two to m.a
  load_key()
  run rsa_private mod_bytes exp_bytes prime_bytes
  finish as sealed

# The engine checks what it has computed. The vault checks what came in against what goes out.
operation 14 sealed_rsa
  open_key()
  match_number(key.modulus)
  move 4 key.lengths to all_lengths
  gather()
  move mod_bytes in.input to m.a
  load_key()
  run rsa_private mod_bytes exp_bytes prime_bytes trusted
  move mod_bytes first to out.first
  finish unless checks
  count checks
  move 4 request.handle to receipt
  move 4 request.bytes to receipt
  move mod_bytes in.input to receipt
  move mod_bytes out.first to receipt
  load_public_key()
  move mod_bytes out.first to m.a
  run power_public mod_bytes exp_bytes trusted
  confirm(first, in.input)
  finish
