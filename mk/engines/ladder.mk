# The ladder engine and the binary-field blocks.

BINARY_FIELDS := 163 233 283 409 571

build/models/ladder_%.o build/models/gf2m_%.o: MODEL_CXXFLAGS = -O1

GF2M_UCODE := $(call sources,ucode/gf2m)
$(call generator,ladder,ucode/ladder/main.cpp $(GF2M_UCODE))

.PHONY: schedule
schedule: build/generators/ladder ## Print the ladder's microcode schedules, with their idle slots
	@$< --show

# $(call ladder,PROFILE,M,USE,MAPPING). What is synthesized is pk_ladder. The model is of
# pk_ladder_blinded, which serves both kinds of request, so that no large ladder is compiled twice.
ladder = $(call model,ladder_$(1)_$(2),pk_ladder_blinded,M=$(2) PROFILE="$(1)",$(3),$(GF2M_FLAGS)) \
  $(call synth_config,ladder-$(1)-$(2),pk_ladder,M=$(2) PROFILE="$(1)",$(4))

$(call ladder,paper,163,demo,flat)
$(call ladder,fast,163,demo,flat)
$(call ladder,fast,233,product,flat)
$(call ladder,fast,283,demo,flat)
$(call ladder,fast,409,product,flat)
$(call ladder,paper,571,product,flat)
$(call ladder,fast,571,demo,flat)
$(call ladder,lean,163,product,flat)
$(call ladder,lean,233,product,flat)
$(call ladder,lean,283,product,flat)
$(call ladder,lean,409,product,flat)
$(call ladder,lean,571,product,flat)

# The field for tests has models of both modules.
$(foreach p,fast lean paper,$(call model,ladder_$(p)_7,pk_ladder,M=7 PROFILE="$(p)",test,$(GF2M_FLAGS)))
$(foreach p,fast lean,$(call model,ladder_blinded_$(p)_7,pk_ladder_blinded,M=7 PROFILE="$(p)",test,$(GF2M_FLAGS)))
$(call model,ladder_blinding_off_7,pk_ladder_blinded,M=7 BLINDING=0,test,$(GF2M_FLAGS))

$(call spy,ladder/ladder_state_test,ladder_fast_163 ladder_lean_163)

$(foreach m,$(BINARY_FIELDS) 7,$(call model,gf2m_blocks_$(m),tb_gf2m_blocks,M=$(m),test,$(GF2M_FLAGS)))

needs.binary_ucode_test := $(call objects,$(GF2M_UCODE))

# The affine point adder of the binary curves.

point_adder = $(call model,point_adder_$(1),pk_point_adder,M=$(1),$(2),$(GF2M_FLAGS))

$(foreach m,163 283 571,$(call point_adder,$(m),demo))
$(foreach m,233 409,$(call point_adder,$(m),product))
$(call point_adder,7,test)

build/models/point_adder_%.o: MODEL_CXXFLAGS = -O1
