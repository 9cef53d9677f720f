# The simulated leakage test and the fault campaign. See docs/campaigns.md.

PROBES := build/campaigns/registers.vlt
$(PROBES): mk/scripts/registers.sh $(RTL) | setup-test
	@echo "  YOSYS  $@"; mkdir -p $(@D)
	@YOSYS='$(YOSYS)' $< pk_accelerator_vault $(RTL) >$@

# Whole accelerators whose state can be read and changed. A ladder would slow the others down.
probed = $(call model,probed_$(1),pk_accelerator_vault,KOBLITZ="none" $(2),campaign,$(PROBES) --trace-depth 1 $(3))
$(call probed,vault,LADDER="none")
$(call probed,unchecked,LADDER="none" CHECKS=0)
$(call probed,ladder,LADDER="lean" MONTGOMERY="lean" MAX_BITS=768,$(GF2M_FLAGS))
$(MODELS_campaign:%=build/models/%.cpp): $(PROBES)
$(MODELS_campaign:%=build/models/%.cpp): export PKCORE_SETTLER := 1

CAMPAIGN_LIBRARY := $(call objects,tb_cpp/campaigns/device.cpp tb_cpp/campaigns/state.cpp) $(UCODE_COMMON) $(LIBRARY)
build/obj/tb_cpp/campaigns/state.o: private PK_CXXFLAGS += $(VERILATED_FLAGS)
build/obj/tb_cpp/campaigns/state.o: CXXFLAGS += -O3 -march=native

build/leakage: $(call objects,tb_cpp/campaigns/leakage.cpp tb_cpp/campaigns/windows.cpp) \
  $(call model_objects,probed_vault probed_ladder) $(CAMPAIGN_LIBRARY)
	$(link)

build/faults: $(call objects,tb_cpp/campaigns/faults.cpp) $(call model_objects,$(MODELS_campaign)) $(CAMPAIGN_LIBRARY)
	$(link)

.PHONY: leakage faults
leakage: build/leakage | $(if $(TRACES),,setup-synth) ## The t-test on simulated toggles; rewrites docs/campaigns.md unless TRACES=N
	@$< $(JOBS) $(or $(SEED),1) $(TRACES)
	@[ -n '$(TRACES)' ] || { gnuplot tb_cpp/campaigns/leakage.gp >$<.svg && mv $<.svg docs/plots/; }

faults: build/faults ## Flip bits in sealed signatures; rewrites docs/campaigns.md unless FLIPS=N
	@$< $(JOBS) $(or $(SEED),1) $(FLIPS)
