# shellcheck shell=bash
# The hash engine: the handshake, and that an operand changes the timing only as a state's count, as
# the length of a nonce's order, or by a candidate's rejection.

prove sha2-handshake method=pdr design=pk_sha2 properties=sha2 \
  abstract='pk_sha2_program pk_sha2_reader pk_sha2_queue pk_sha2_core pk_sha2_candidate pk_sha2_ram'
bug 'the response does not wait' pk_sha2_sequencer 'if (rsp_ready)' ''
bug 'a rejected candidate can be read' pk_sha2_sequencer 'if (operand[2:0] == OK)' ''

prove sha2-timing method=cone design=pk_sha2 abstract='pk_sha2_rounds pk_sha2_ram pk_sha2_table' \
  cut='sequencer.count candidate.order_bytes candidate.no_order sequencer.good' \
  from='wr_enable wr_slot wr_index wr_data rd_slot rd_index' to='req_ready rsp_valid rsp_status'
bug 'a word of zeros is read sooner' pk_sha2_reader \
  'ready <= left_0 == 1' 'ready <= left_0 == 1 || read_word == 0'
bug 'the core passes over a word of zeros' pk_sha2_core \
  'in_message ? phase_q[MESSAGE]' 'in_message ? phase_q[MESSAGE] || in_word == 0'
bug 'the comparison with n ends early' pk_sha2_candidate 'write <= is_candidate' 'write <= !below_q && is_candidate'

prove sha2-sources method=bdd depth=3 design=pk_sha2_program properties=sha2_sources
bug 'a message is taken for a count' pk_sha2_program \
  'job(LOAD_COUNT, SLOT_0, EIGHT)' 'job(LOAD_COUNT, MESSAGE, EIGHT)'
bug 'the private key is measured' pk_sha2_program 'job(ORDER, SLOT_0, MOD)' 'job(ORDER, SLOT_4, MOD)'
