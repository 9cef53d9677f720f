# Verilated models. Each becomes one object file that adds itself to sim::Model's list.

VERILATOR ?= verilator
# Asked for once, and only by a recipe, since the set-up may have to install Verilator first.
VERILATOR_INCLUDE = $(eval VERILATOR_INCLUDE := $(shell $(VERILATOR) --getenv VERILATOR_ROOT)/include)$(VERILATOR_INCLUDE)
VERILATED_FLAGS = -isystem $(VERILATOR_INCLUDE) -isystem $(VERILATOR_INCLUDE)/vltstd
MODEL_CXXFLAGS ?= -O2
# For every model with rtl/gf2m in it. Unrolled, the loops over bits compile many times slower.
GF2M_FLAGS := mk/engines/gf2m.vlt --unroll-count 16

RTL := $(sort $(shell find rtl -name '*.v' 2>/dev/null))
BENCH_RTL := $(sort $(shell find tb_cpp -name '*.v'))
RTL_DIRS := $(sort $(dir $(RTL) $(BENCH_RTL)))

# $(call model,NAME,TOP,PARAMETER=VALUE ...,USE[,VERILATOR FLAGS])
# USE is `lint` (never built), `test` (for the tests only), `product` (in pksim too), `demo` (in
# `make sim` too) or `campaign` (for mk/campaigns.mk only).
model = $(eval $(call model_variables,$(strip $(1)),$(strip $(2)),$(3),$(strip $(4)),$(5)))
define model_variables
MODELS_$(4) += $(1)
model_top.$(1) := $(2)
model_flags.$(1) := $(3:%=-G%) $(5)
endef

ALL_MODELS = $(MODELS_demo) $(MODELS_product) $(MODELS_test)

# The Verilator arguments that elaborate model $(1).
model_arguments = --default-language 1364-2005 $(RTL_DIRS:%/=-y %) \
  $(foreach flag,$(model_flags.$(1)),'$(flag)') --top-module $(model_top.$(1)) \
  $(filter %/$(model_top.$(1)).v,$(RTL) $(BENCH_RTL))

# The objects of the models $(1). MODELS='a b' on the command line leaves all others out.
model_objects = $(patsubst %,build/models/%.o,$(if $(MODELS),$(filter $(MODELS),$(1)),$(1)))

# $(call spy,SUBJECT/NAME_test,MODELS) is for a test that reads the whole state of these models, and
# so includes Verilator's headers for them.
spy = $(eval $(call spy_rules,build/obj/tb_cpp/$(1).o build/lint/tb_cpp/$(1).tidy,$(2)))
define spy_rules
$(1): $(2:%=build/models/%.cpp)
$(1): private PK_CXXFLAGS += $$(VERILATED_FLAGS) $(2:%=-isystem build/models/%)
endef

build/models/%.flags: FORCE
	$(call remember,$(model_top.$*) $(model_flags.$*))

build/models/%.cpp: build/models/%.flags mk/scripts/verilate.sh | setup-build
	@echo "  MODEL  $*"
	@VERILATOR='$(VERILATOR)' mk/scripts/verilate.sh $* build/models $(call model_arguments,$*)

MODEL_HEADERS := $(patsubst %,build/pch/model%.h.gch,-O0 -O1 -O2)
$(MODEL_HEADERS): build/pch/model%.h.gch: sim/model/verilated_rtl.h | setup-build
	$(call precompile,$(PK_CXXFLAGS) $(VERILATED_FLAGS) $* -w)

build/models/%.o: build/models/%.cpp $(MODEL_HEADERS)
	@$(CCACHE) $(CXX) $(PK_CXXFLAGS) $(VERILATED_FLAGS) $(MODEL_CXXFLAGS) -w \
	  $(patsubst %.gch,-include %,$(filter $(MODEL_CXXFLAGS:%=build/pch/model%.h.gch),$^)) -c $< -o $@

VERILATED_RUNTIME := $(patsubst %,build/verilated/%.o,verilated verilated_vcd_c verilated_threads)
build/verilated/%.o: | setup-build
	@echo "  CXX    $*.cpp"; mkdir -p $(@D)
	@$(CCACHE) $(CXX) $(PK_CXXFLAGS) $(VERILATED_FLAGS) -O1 -w -c $(VERILATOR_INCLUDE)/$*.cpp -o $@

build/obj/sim/model/model.o build/obj/sim/model/meter.o: private PK_CXXFLAGS += $(VERILATED_FLAGS)

-include $(wildcard build/models/*.d)
