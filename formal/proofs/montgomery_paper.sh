# shellcheck shell=bash
# The `paper` Montgomery array: its handshake and latencies, and that only a refusal changes them.

size='WORDS=3 WORD_BITS=2 EXPONENT_BITS=2'
prove montgomery-paper-handshake method=reach \
  abstract='pk_systolic_cu pk_systolic_ipe pk_systolic_gpe pk_systolic_fpe pk_systolic_checks' \
  design="pk_montgomery_paper $size" properties="montgomery_paper $size"
bug 'the response does not wait' pk_systolic_control 'if (rsp_ready) state_d' 'state_d'
bug 'a 0 bit skips its product' pk_systolic_control \
  'state_d = MULTIPLY' 'state_d = exponent_bit ? MULTIPLY : LEAVE'

prove montgomery-paper-1024-timing method=cone cut=control.refused \
  design='pk_montgomery_paper WORDS=65 EXPONENT_BITS=1024' \
  from='req_a req_b req_exponent req_m req_m_prime req_r_mod_m req_r2_mod_m' \
  to='req_ready rsp_valid product_start'
bug 'a 0 bit skips its product' pk_systolic_control \
  'state_d = MULTIPLY' 'state_d = exponent_bit ? MULTIPLY : SQUARE'
