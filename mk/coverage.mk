# Line and toggle coverage of rtl/. See docs/evidence.md.

# tb_cpp/coverage/tests.txt names the test files, their models and their test cases.
coverage_list = $(sort $(shell sed -n 's/^$(1)://p' tb_cpp/coverage/tests.txt))
COVERED_TESTS := $(call coverage_list,file)
COVERED_NEEDS := $(foreach name,$(COVERED_TESTS),$(needs.$(name)))
COVERED_MODELS := $(patsubst %,build/coverage/models/%.o,$(call coverage_list,models)) \
  $(patsubst %,build/models/%.o,$(call coverage_list,plain))

.PHONY: coverage
coverage: build/coverage/tests $(filter build/pksim,$(COVERED_NEEDS)) ## Line and toggle coverage; fails on a line that is not explained
	@tb_cpp/coverage/run.sh $(JOBS) $(RTL)

build/coverage/models/arty.cpp: COVERAGE_FLAGS := tb_cpp/coverage/no_engines.vlt

# The plain model stands for the files and the parameters that it was made from.
build/coverage/models/%.cpp: build/models/%.cpp
	@echo "  COVER  $*"; mkdir -p $(@D)
	@VERILATOR='$(VERILATOR)' mk/scripts/verilate.sh $* $(@D) --coverage-line --coverage-toggle \
	  --coverage-max-width 64 $(COVERAGE_FLAGS) $(call model_arguments,$*)
	@sed -i 's|sim/model/verilated_rtl.h|tb_cpp/coverage/covered_rtl.h|; s|sim::RegisterRtl|tb::RegisterCoveredRtl|' $@

build/coverage/models/%.o: build/coverage/models/%.cpp tb_cpp/coverage/covered_rtl.h
	@$(CCACHE) $(CXX) $(PK_CXXFLAGS) $(VERILATED_FLAGS) -O1 -w -c $< -o $@

build/coverage/tests: LDLIBS += $(CATCH_LIBRARY)
build/coverage/tests: $(COVERED_MODELS) build/verilated/verilated_cov.o $(LIBRARY) $(UCODE_COMMON) \
  $(call objects,$(call test_files,$(COVERED_TESTS)) $(TEST_SUPPORT)) \
  $(filter build/obj/%,$(COVERED_NEEDS)) tb_cpp/coverage/tests.txt
	$(link)
