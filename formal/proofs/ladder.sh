# shellcheck shell=bash
# The ladder: its handshake, and that its timing depends on no operand.

arithmetic='pk_gf2m_matrix_multiplier pk_gf2m_digit_multiplier pk_gf2m_square pk_gf2m_linear_unit
  pk_gf2m_multiply_add pk_register_file'

for profile in fast lean paper; do
  prove "ladder-$profile-handshake" method=pdr abstract="$arithmetic" \
    design="pk_ladder M=7 PROFILE=\"$profile\"" properties='ladder M=7'
  bug 'the response does not wait' pk_ladder_blinded 'valid_q && rsp_ready' 'valid_q'

  prove "ladder-$profile-latency" method=reach abstract="$arithmetic" \
    design="pk_ladder M=7 PROFILE=\"$profile\"" properties='ladder M=7 LIMIT=254'
  bug 'it stops when the rest of k is 0' pk_ladder_blinded 'bits_left_q != 1' 'k_q != 0'

  prove "ladder-$profile-571-timing" method=cone abstract="$arithmetic" \
    design="pk_ladder M=571 PROFILE=\"$profile\"" from='req_k req_x req_y req_a req_b' \
    to='req_ready rsp_valid'
  bug 'it stops when the rest of k is 0' pk_ladder_blinded 'bits_left_q != 1' 'k_q != 0'

  # Only req_blind, which is public, may change the cycles.
  prove "ladder-$profile-163-timing" method=cone abstract="$arithmetic" \
    design="pk_ladder_blinded M=163 PROFILE=\"$profile\"" \
    from='req_k req_x req_y req_a req_b req_random req_long_k' to='req_ready rsp_valid'
  bug 'a lambda of 0 holds the request up' pk_ladder_blinded \
    'req_valid && ready_q' 'req_valid && ready_q && req_random != 0'
done

# The profiles share all the control that blinding changes.
prove ladder-blinded-handshake method=pdr abstract="$arithmetic" \
  design='pk_ladder_blinded M=7 PROFILE="fast"' properties='ladder M=7'
bug 'the response does not wait' pk_ladder_blinded 'valid_q && rsp_ready' 'valid_q'

prove ladder-blinded-latency method=reach abstract="$arithmetic" \
  design='pk_ladder_blinded M=7 PROFILE="fast"' properties='ladder M=7 LIMIT=126 KINDS=2'
bug 'it skips a leading 0 of the long scalar' pk_ladder_blinded \
  'blind ? K_BITS[COUNT_BITS-1:0]' 'blind ? K_BITS[COUNT_BITS-1:0] - !req_long_k[K_BITS-1]'
