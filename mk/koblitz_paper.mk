# The `paper` Koblitz unit, and the search for JTDFE's table.

JTDFE_SEARCH := ucode/koblitz/jtdfe_table.cpp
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
  $(call objects,ucode/koblitz/paper/assembler.cpp ucode/koblitz/paper/cycle_bounds.cpp)

$(call synth_config,koblitz-paper-163,pk_koblitz,M=163 PROFILE="paper",flat)
$(call synth_config,koblitz-paper-tjsf-163,pk_koblitz,M=163 PROFILE="paper" RECODING="tjsf",flat)

build/recoding_study: $(call objects,synth/bench/studies/koblitz_recoding.cpp $(JTDFE_SEARCH))
	$(link)

.PHONY: koblitz-recoding
koblitz-recoding: build/recoding_study | setup-synth ## Rewrite the tables and plot of docs/koblitz-recoding.md
	@$< > $<.md
	@$< data > $<.dat
	@gnuplot -e "data = '$<.dat'" synth/bench/studies/koblitz_recoding.gp > $<.svg
	@sed -e '/^<!-- recoding -->/,/^<!-- end -->/{/^<!--/!d;}' -e '/^<!-- recoding -->/r $<.md' \
	  docs/koblitz-recoding.md > $<.page
	@mkdir -p docs/plots
	@mv $<.svg docs/plots/koblitz-recoding.svg
	@mv $<.page docs/koblitz-recoding.md
