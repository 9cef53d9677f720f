# Area and delay, from Yosys. See docs/measuring.md.

YOSYS ?= yosys

SYNTH_LIBRARY := $(call objects,$(filter-out %/main.cpp,$(call sources,synth/pksynth)) \
  $(patsubst %,sim/base/%.cpp,files output_file process))
needs.delay_test := $(SYNTH_LIBRARY)
needs.synth_test := $(SYNTH_LIBRARY) build/pksynth

# Only reading and timing a netlist take long enough to repay the optimizer.
$(filter-out %/netlist.o %/timing.o build/obj/sim/%,$(SYNTH_LIBRARY)) build/obj/synth/pksynth/main.o: \
  CXXFLAGS += -O0

build/pksynth: build/obj/synth/pksynth/main.o $(SYNTH_LIBRARY)
	$(link)

# The configurations that CONFIG, ENGINE or TOP asks for; without those, all of them.
synth_wanted := $(or $(CONFIG),$(TOP),$(ENGINE:%=%-%),%)
synth_results = $(patsubst %,build/synth/%.json,$(filter $(synth_wanted),$(SYNTH_CONFIGS)))
synth_unknown = $(strip $(foreach name,$(synth_wanted),$(if $(filter $(name),$(SYNTH_CONFIGS)),,$(name))))

# $(call synth_config,NAME,TOP,PARAMETER=VALUE ...,flat|hier)
synth_config = $(eval $(call synth_variables,$(strip $(1)),$(strip $(2)),$(3),$(strip $(4))))
define synth_variables
SYNTH_CONFIGS += $(1)
synth_top.$(1) := $(2)
synth_arguments.$(1) := --top $(2) --mapping '$(4)' $(foreach p,$(3),-P '$(subst ','\'',$(p))')
$(if $(filter $(synth_wanted),$(1)),synth: build/synth/$(1).json)
endef

ifdef TOP
$(call synth_config,$(synth_wanted),$(TOP),$(PARAMS),$(or $(MAPPING),flat))
endif

.PHONY: synth synth-check
synth: synth-check ## Area and delay [CONFIG=NAME | ENGINE=NAME | TOP=MODULE PARAMS='A=1 B=2']
	@build/pksynth show $(PATHS:%=--paths %) $(synth_results)

synth-check:
	$(if $(synth_unknown),$(error no configuration $(synth_unknown:%-%=%-*); \
	  the known ones are: $(sort $(SYNTH_CONFIGS))))

# pksynth decides by the files' contents whether there is anything to do.
build/synth/%.json: build/pksynth FORCE | synth-check setup-synth
	@build/pksynth measure --quiet --name $* $(synth_arguments.$*) --yosys '$(YOSYS)' \
	  $(if $(SYNTH_CACHE),--cache '$(SYNTH_CACHE)') $(RTL) $(BENCH_RTL)

.PHONY: check-wires
check-wires: build/pksynth | setup-synth ## Hold the wires' estimate to its known figures, within 5%
	@mk/scripts/check_wires.sh '$(YOSYS)'
