# shellcheck shell=bash
# The handshakes of the engines for public points.

prove point-adder-handshake method=pdr design='pk_point_adder M=7' properties=point_adder
bug 'the response does not wait' pk_point_adder 'if (rsp_ready)' ''

prove koblitz-paper-handshake method=pdr design='pk_koblitz M=7 PROFILE="paper"' \
  abstract='pk_koblitz_program pk_koblitz_itc pk_koblitz_registers pk_koblitz_bap
    pk_gf2m_basis_converter' properties=koblitz
bug 'the response does not wait' pk_koblitz_mc 'rsp_valid ? !rsp_ready' "rsp_valid ? 1'b0"

prove koblitz-fast-handshake method=pdr design='pk_koblitz M=7 PROFILE="fast"' \
  abstract='pk_koblitz_terms pk_koblitz_multiplier pk_gf2m_square pk_gf2m_power_unit
    pk_register_file' properties=koblitz
bug 'it stays ready while it works' pk_koblitz_fast "req_ready <= 1'b0" "req_ready <= 1'b1"
