# pksim, the demonstration and the tests.

PROGRAM_SOURCES := sim/pksim/% sim/demo/%
LIBRARY := $(call objects,$(filter-out $(PROGRAM_SOURCES),$(call sources,golden sim))) \
  $(DRIVER) $(VERILATED_RUNTIME)

ALL_TESTS := $(filter %_test.cpp,$(call sources,tb_cpp))
TEST_SUPPORT := $(call sources,tb_cpp/support)

# A test file is known by its name alone, whatever folder stands before it.
test_files = $(foreach name,$(1),$(filter %/$(name).cpp,$(ALL_TESTS)))
TESTS ?= $(ALL_TESTS)
TEST_NAMES := $(basename $(notdir $(TESTS)))
$(foreach name,$(TEST_NAMES),$(if $(call test_files,$(name)),,$(error no test file $(name).cpp below tb_cpp/)))
TEST_OBJECTS := $(call objects,$(call test_files,$(TEST_NAMES)) $(TEST_SUPPORT))

# needs.NAME lists what NAME.cpp needs besides the library: objects to link, programs to run.
$(foreach test,$(filter tb_cpp/pksim/%,$(ALL_TESTS)),$(eval needs.$(basename $(notdir $(test))) += build/pksim))
needs.generated_test := $(GENERATORS)
TEST_NEEDS := $(foreach name,$(TEST_NAMES),$(needs.$(name)))

# NAME@BUS is a run of NAME.cpp on that bus.
BUSES ?= axi $(OTHER_BUSES)
# The longest start first, so that none is left to run alone at the end.
LONG_TESTS := first_operation_test
TEST_RUNS := $(foreach name,$(filter $(TEST_NAMES),$(LONG_TESTS)) $(filter-out $(LONG_TESTS),$(TEST_NAMES)),\
  $(if $(filter $(name),$(BUS_TESTS)),$(BUSES:%=$(name)@%),$(name)))

.PHONY: all sim test check vectors
all: build/pksim ## Build build/pksim with every model

sim: build/demo ## Run each engine on fresh OpenSSL keys and check the answers
	@build/demo

test: build/tests $(filter-out %.o,$(TEST_NEEDS)) ## Run the tests [TESTS=FILES MODELS=NAMES BUSES=NAMES SEED=N]
	@PKCORE_SEED='$(SEED)' PKCORE_GENERATORS='$(GENERATORS)' YOSYS='$(YOSYS)' \
	  VERILATOR='$(VERILATOR)' mk/scripts/run_tests.sh $(JOBS) $(TEST_RUNS)

check: test

vectors: build/pksim ## Run the CAVP and ACVP files of a folder: VECTORS=DIR [ARCH=PROFILE LIMIT=N]
	$(if $(VECTORS),,$(error name the folder: make vectors VECTORS=DIR))
	@build/pksim vectors --jobs $(JOBS) $(ARCH:%=--arch %) $(if $(filter paper golden,$(ARCH)),,--bus) \
	  $(LIMIT:%=--limit %) '$(VECTORS)'

build/selection: FORCE
	$(call remember,$(ALL_MODELS) / $(MODELS) / $(TEST_NAMES))

build/pksim: $(call model_objects,$(MODELS_demo) $(MODELS_product)) \
  $(call objects,$(call sources,sim/pksim)) $(LIBRARY) build/selection
	$(link)

build/demo: $(call model_objects,$(MODELS_demo)) $(call objects,$(call sources,sim/demo)) \
  $(LIBRARY) build/selection
	$(link)

# Every test file includes this header, and with it Catch2's. It takes the tests' CXXFLAGS from them.
build/pch/test.h.gch: tb_cpp/support/support.h | setup-build setup-test
	$(call precompile,$(PK_CXXFLAGS) $(WARNINGS) $(CXXFLAGS) -include mk/precompiled.h)
$(call objects,$(ALL_TESTS)): build/pch/test.h.gch
$(call objects,$(ALL_TESTS)): private PCH := -include build/pch/test.h

# Catch2 2 is a header; Catch2 3 is a library.
CATCH_LIBRARY = $(shell $(CXX) $(CPPFLAGS) -include catch2/catch_version_macros.hpp \
  -E -x c++ /dev/null >/dev/null 2>&1 && echo -lCatch2)
$(TEST_OBJECTS): | setup-test
build/tests: LDLIBS += $(CATCH_LIBRARY)
build/tests: $(call model_objects,$(ALL_MODELS)) $(TEST_OBJECTS) \
  $(filter %.o,$(TEST_NEEDS)) $(UCODE_COMMON) $(LIBRARY) build/selection
	$(link)
