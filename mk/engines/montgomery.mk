# The Montgomery engine. See docs/montgomery.md.

# The `fast` and `lean` profiles.

$(call generator,montgomery,$(call sources,ucode/montgomery))

$(call model,montgomery_fast,pk_montgomery_protocols,DSPS=120 BLINDING=1,demo)
$(call model,montgomery_lean,pk_montgomery_protocols,DSPS=18 BLINDING=1,product)
# For curves of up to 256 bits, with small memories.
MONTGOMERY_CURVES := DSPS=18 MAX_BITS=768 INVERTER_BYTES=32
$(call model,montgomery_curves,pk_montgomery_protocols,$(MONTGOMERY_CURVES),test)
# Words of one byte, so that short numbers already have many.
$(call model,montgomery_tiny,pk_montgomery_probed,LIMBS=2 LIMB_BITS=4 MAX_BITS=120,test)
$(call model,montgomery_bare,pk_montgomery_protocols,LIMBS=2 LIMB_BITS=8 MAX_BITS=120 COMB=0 INVERTER_BYTES=0,test)
$(call model,montgomery_plain_25519,pk_montgomery_protocols,LIMBS=2 LIMB_BITS=32 MAX_BITS=1024 COMB=0 INVERTER_BYTES=0 BLINDING=1 DSP_BITS=18,test)
$(call model,montgomery_released,pk_montgomery,,lint)
$(call model,montgomery_fold,pk_mont_fold,,test)
$(call model,montgomery_inverter,pk_mont_inverter,,test)
$(call model,montgomery_tile,pk_mont_tile,DIFFERENCE=0,test)
$(call model,montgomery_difference_tile,pk_mont_tile,DIFFERENCE=1,test)

$(call synth_config,montgomery-fast-2048,pk_montgomery_protocols,DSPS=120,flat)
$(call synth_config,montgomery-lean-2048,pk_montgomery_protocols,DSPS=18,flat)
$(call synth_config,montgomery-curves-256,pk_montgomery_protocols,$(MONTGOMERY_CURVES),flat)

needs.montgomery_ucode_test := \
  $(call objects,$(filter-out %/main.cpp,$(call sources,ucode/montgomery)))
build/obj/ucode/montgomery/%.o: CXXFLAGS += -O0
build/obj/ucode/montgomery/schedule.o: CXXFLAGS += -O2

# The `paper` array.

# The published sizes, and those one word longer that full-length moduli need. Verilator's
# data-flow pass would gather the row's words at a cost that is quadratic in their number.
$(foreach words,32 33 64 65 128 129 257,$(call model,montgomery_paper_$(words), \
  pk_montgomery_paper,WORDS=$(words) EXPONENT_BITS=4096,product,-fno-dfg))

# Arrays small enough for every input, for a reset in every cycle, and with no GPE at all.
$(call model,montgomery_paper_tiny,pk_montgomery_paper,WORDS=4 WORD_BITS=2 EXPONENT_BITS=3,test)
$(call model,montgomery_paper_5,pk_montgomery_paper,WORDS=5,test)
$(call model,montgomery_paper_2x17,pk_montgomery_paper,WORDS=2 WORD_BITS=17 EXPONENT_BITS=32,test)

$(foreach block,ipe gpe fpe cu,$(call model,systolic_$(block),pk_systolic_$(block),,test))

# Each has room for a full-length modulus and exponent.
montgomery_paper_config = $(call synth_config,montgomery-paper-$(1),pk_montgomery_paper, \
  WORDS=$(2) EXPONENT_BITS=$(1),flat)
$(call montgomery_paper_config,512,33)
$(call montgomery_paper_config,1024,65)
$(call montgomery_paper_config,2048,129)
$(call montgomery_paper_config,4096,257)
