# Linters. Each result is a stamp file, so that a second run checks only what changed.

CLANG_TIDY ?= clang-tidy

CODE_DIRS := $(wildcard driver formal golden integrations sim synth tb_cpp ucode)
CXX_FILES := $(sort $(shell find $(CODE_DIRS) -name '*.cpp' -o -name '*.c' -o -name '*.h'))
SHELL_FILES := .ci/run $(sort $(shell find mk $(CODE_DIRS) -name '*.sh'))

.PHONY: objects
objects: $(patsubst %,build/obj/%.o,$(basename $(filter %.cpp driver/%.c,$(CXX_FILES))))

.PHONY: lint lint-rtl lint-layers lint-format lint-tidy lint-shell format
lint: lint-rtl lint-layers lint-format lint-shell lint-tidy ## Verilator -Wall, Icarus, the layers, clang-format, shellcheck, clang-tidy

lint-rtl: $(patsubst %,build/lint/%.rtl,$(or $(MODELS),$(ALL_MODELS) $(MODELS_lint))) | setup-test
	@iverilog -g2005 -t null $(RTL)

build/lint/%.rtl: build/models/%.flags $(RTL) $(BENCH_RTL) | setup-build
	@echo "  LINT   $*"
	@$(VERILATOR) --lint-only -Wall $(call model_arguments,$*)
	@mkdir -p $(@D); touch $@

lint-layers:
	@awk -f mk/scripts/layers.awk docs/development.md $(CXX_FILES)

lint-format: | setup-lint
	@clang-format --dry-run --Werror $(CXX_FILES)

lint-shell: | setup-lint
	@shellcheck $(SHELL_FILES)

lint-tidy: $(patsubst %.cpp,build/lint/%.tidy,$(filter %.cpp,$(or $(FILES),$(CXX_FILES)))) \
  $(patsubst %.c,build/lint/%.tidy,$(filter driver/%.c,$(or $(FILES),$(CXX_FILES))))

# The object stands for the headers that the file includes.
build/lint/%.tidy: %.cpp build/obj/%.o .clang-tidy | setup-lint
	@echo "  TIDY   $<"; mkdir -p $(@D)
	@$(CLANG_TIDY) --quiet $< -- $(PK_CXXFLAGS) $(VERILATED_FLAGS) 2>$@.log || { cat $@.log; exit 1; }
	@touch $@

build/lint/driver/%.tidy: driver/%.c build/obj/driver/%.o .clang-tidy | setup-lint
	@echo "  TIDY   $<"; mkdir -p $(@D)
	@$(CLANG_TIDY) --quiet --header-filter=pkcore $< -- -std=c99 2>$@.log || { cat $@.log; exit 1; }
	@touch $@

format: | setup-lint ## Format the C++ sources
	@clang-format -i $(filter %.c %.cpp %.h,$(or $(FILES),$(CXX_FILES)))

# The same checks with current tools, which micromamba fetches from conda-forge.

.PHONY: compile-current lint-current test-current
compile-current: ## Compile all C and C++ with conda-forge's current GCC and libraries, under -Werror
	+@mk/scripts/current.sh compile

lint-current: ## Lint the RTL with conda-forge's current Verilator
	+@mk/scripts/current.sh lint

test-current: ## Run the proofs and the tests with conda-forge's current Verilator, Yosys and Catch2
	+@mk/scripts/current.sh test
