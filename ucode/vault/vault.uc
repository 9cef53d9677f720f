# The vault's operations. Their numbers are the five low bits of those in pk_top_rows_vault.v.

include places
include blinding
include sealing
include curves
include ed25519
include rsa
