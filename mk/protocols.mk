# Signatures, shared secrets and the readers of users' files.

needs.pksim_protocols_test := build/pksim
needs.pksim_forms_test := build/pksim
needs.pksim_output_test := build/pksim
