# Cycles × delay for each engine, and its table and plot in the manual. See docs/measuring.md.

BENCH_LIBRARY := $(call objects,$(filter-out %/main.cpp synth/bench/studies/%,$(call sources,synth/bench))) \
  $(SYNTH_LIBRARY)
$(filter build/obj/synth/bench/%,$(BENCH_LIBRARY)) build/obj/synth/bench/main.o: CXXFLAGS += -O0

ifneq ($(filter bench_test,$(TEST_NAMES)),)
build/tests: $(BENCH_LIBRARY) | setup-synth
endif

# The models that have the top module of a wanted configuration. Of those that are for the tests
# only, one counts if it also has the configuration's name.
bench_configs := $(filter $(synth_wanted),$(SYNTH_CONFIGS))
bench_tops := $(foreach config,$(bench_configs),$(synth_top.$(config)))
bench_models := $(filter $(bench_configs),$(MODELS_test)) \
  $(foreach name,$(MODELS_demo) $(MODELS_product),$(if $(filter $(bench_tops),$(model_top.$(name))),$(name)))

pkbench = build/pkbench $(ENGINE:%=--engine %) $(CONFIG:%=--config %)

.PHONY: bench
bench: build/pkbench build/pksynth ## Time and area beside `paper`; rewrites docs/ [ENGINE=NAME | CONFIG=NAME]
	@configs=$$($(pkbench) --list) && $(MAKE) synth CONFIG="$$configs" >/dev/null
	@$(pkbench) --simulator "$$($(VERILATOR) --version | cut -d ' ' -f 1,2)"

build/bench/selection: FORCE | synth-check
	$(call remember,$(bench_models) / $(MODELS))

build/pkbench: $(call model_objects,$(bench_models)) build/obj/synth/bench/main.o $(BENCH_LIBRARY) \
  $(LIBRARY) build/bench/selection
	$(link)
