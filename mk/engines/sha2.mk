# The hash engine. See docs/sha2.md.

$(call model,sha2_fast,pk_sha2,,demo)

$(call synth_config,sha2-fast-512,pk_sha2,,flat)

# This test reads the model's whole state, and so includes Verilator's header for it.
SHA2_ZEROIZE_TEST := build/obj/tb_cpp/sha2/sha2_zeroize_test.o \
  build/lint/tb_cpp/sha2/sha2_zeroize_test.tidy
$(SHA2_ZEROIZE_TEST): build/models/sha2_fast.cpp
$(SHA2_ZEROIZE_TEST): private PK_CXXFLAGS += $(VERILATED_FLAGS) -isystem build/models/sha2_fast
