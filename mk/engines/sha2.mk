# The hash engine. See docs/sha2.md.

$(call model,sha2_fast,pk_sha2,,demo)

$(call synth_config,sha2-fast-512,pk_sha2,,flat)

$(call spy,sha2/sha2_zeroize_test,sha2_fast)
