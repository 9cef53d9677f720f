# The Koblitz engine. See docs/koblitz.md.

JTDFE_SEARCH := ucode/koblitz/jtdfe_table.cpp

# The `fast` unit.

KOBLITZ_LOWERING := ucode/koblitz/fast/lower.cpp ucode/koblitz/fast/timetable.cpp \
  ucode/gf2m/program.cpp ucode/gf2m/machine.cpp
$(call generator,koblitz_fast,$(sort $(call sources,ucode/koblitz/fast) $(KOBLITZ_LOWERING)) $(JTDFE_SEARCH))

.PHONY: koblitz-schedule
koblitz-schedule: build/generators/koblitz_fast ## Print the fast Koblitz unit's microcode schedules
	@$< --show

build/models/koblitz_fast_%.o: MODEL_CXXFLAGS = -O1

# $(call koblitz_fast,VARIANT,M,USE,MAPPING). A variant is a recoding other than JTDFE. Without a
# mapping it is not synthesized.
koblitz_fast_parameters = M=$(2) $(1:%=RECODING="%")
koblitz_fast = \
  $(call model,koblitz_fast_$(1:%=%_)$(2),pk_koblitz,$(koblitz_fast_parameters),$(3),$(GF2M_FLAGS)) \
  $(if $(4),$(call synth_config,koblitz-fast-$(1:%=%-)$(2),pk_koblitz,$(koblitz_fast_parameters),$(4)))

$(call koblitz_fast,,163,demo,flat)
$(call koblitz_fast,,233,product)
$(call koblitz_fast,,283,demo,flat)
$(call koblitz_fast,,409,product)
$(call koblitz_fast,,571,product)
$(call koblitz_fast,,7,test)
$(call koblitz_fast,,11,test)
$(call koblitz_fast,wtnaf,163,demo,flat)
$(call koblitz_fast,wtnaf,233,product)
$(call koblitz_fast,wtnaf,283,product)
$(call koblitz_fast,wtnaf,409,product)
$(call koblitz_fast,wtnaf,571,product)
$(call koblitz_fast,wtnaf,7,test)
$(call koblitz_fast,wtnaf,11,test)

$(call model,koblitz_columns_163,pk_koblitz_columns,M=163 A=1,test)
$(call model,koblitz_columns_571,pk_koblitz_columns,M=571 A=0,test)
$(call model,koblitz_terms_163,pk_koblitz_terms,M=163 A=1,test)
$(call model,koblitz_terms_233,pk_koblitz_terms,M=233 A=0,test)
$(call model,koblitz_terms_wtnaf_163,pk_koblitz_terms,M=163 A=1 RECODING="wtnaf",test)
$(call model,koblitz_terms_wtnaf_233,pk_koblitz_terms,M=233 A=0 RECODING="wtnaf",test)

needs.koblitz_test += $(call objects,$(KOBLITZ_LOWERING) ucode/koblitz/fast/worst_case.cpp)
needs.koblitz_fast_blocks_test := $(call objects,$(KOBLITZ_LOWERING) $(JTDFE_SEARCH))

# The `paper` unit.

$(call generator,koblitz_paper,$(call sources,ucode/koblitz/paper) $(JTDFE_SEARCH))

$(call model,koblitz_paper_163,pk_koblitz,M=163 PROFILE="paper",demo)
$(call model,koblitz_paper_tjsf_163,pk_koblitz,M=163 PROFILE="paper" RECODING="tjsf",demo)
$(call model,koblitz_paper_7,pk_koblitz,M=7 PROFILE="paper",test)
$(call model,koblitz_paper_tjsf_7,pk_koblitz,M=7 PROFILE="paper" RECODING="tjsf",test)
$(call model,lazy_converter_163,pk_koblitz_lazy_converter,M=163,test)
$(call model,jtdfe_recoder_163,pk_koblitz_jtdfe_recoder,M=163,test)
$(call model,tjsf_recoder_163,pk_koblitz_tjsf_recoder,M=163,test)
$(call model,massey_omura_163,pk_gf2m_massey_omura,M=163,test)
$(call model,basis_converter_163,pk_gf2m_basis_converter,M=163,test)

needs.golden_koblitz_test := $(call objects,$(JTDFE_SEARCH))
needs.koblitz_test += \
  $(call objects,$(patsubst %,ucode/koblitz/paper/%.cpp,assembler cycle_bounds worst_case))

$(call synth_config,koblitz-paper-163,pk_koblitz,M=163 PROFILE="paper",flat)
$(call synth_config,koblitz-paper-tjsf-163,pk_koblitz,M=163 PROFILE="paper" RECODING="tjsf",flat)
