# Set-up, and compiling C++.

# Each checks for a group of tools and libraries, and installs what is missing.
SETUPS := setup-build setup-test setup-synth setup-formal setup-lint setup-fuzz setup-rv32 setup-package \
  setup-python setup-provider setup-psa setup-valgrind
.PHONY: $(SETUPS) FORCE
$(SETUPS): setup-%:
	@CXX='$(CXX)' VERILATOR='$(VERILATOR)' YOSYS='$(YOSYS)' RV32='$(RV32)' \
	  CLANG_TIDY='$(CLANG_TIDY)' VALGRIND='$(VALGRIND)' NO_INSTALL='$(NO_INSTALL)' mk/scripts/setup.sh $*
# These look for headers, which takes the compiler.
setup-test setup-psa setup-valgrind: setup-build

CCACHE ?= $(shell command -v ccache 2>/dev/null)
CXXFLAGS ?= -O1
# A newer compiler's warning must not stop a user's build. CI sets WERROR=1.
WARNINGS := -Wall -Wextra $(if $(filter-out 0,$(WERROR)),-Werror)
# Many of the objects go into a shared library too.
PIC := -fPIC -fno-semantic-interposition
PK_CXXFLAGS = -std=c++20 -pthread -I. $(PIC) $(CPPFLAGS)
LDLIBS += -lgmpxx -lgmp -lcrypto -lfmt -pthread

sources = $(sort $(shell find $(1) -name '*.cpp' 2>/dev/null))
objects = $(patsubst %.cpp,build/obj/%.o,$(1))

# $(call remember,TEXT) as a recipe rewrites the target only when TEXT has changed, so that what
# depends on the target is rebuilt only then.
remember = @mkdir -p $(@D); echo '$(1)' | cmp -s - $@ || echo '$(1)' > $@

# A recipe that links the objects among its prerequisites.
link = @echo "  LINK   $@"; mkdir -p $(@D); $(CXX) $(LDFLAGS) -o $@ $(filter %.o,$^) $(LDLIBS)

# mk/precompiled.h is for the objects with these flags, and for those that add -O0.
COMMON_FLAGS := $(CXXFLAGS)
COMMON_HEADERS := build/pch/common.h.gch build/pch/common-O0.h.gch
PCH = $(if $(filter-out $(COMMON_FLAGS) -O0,$(CXXFLAGS)),,-include build/pch/common$(sort $(filter -O0,$(CXXFLAGS))).h)

build/obj/%.o: %.cpp $(COMMON_HEADERS) | setup-build
	@echo "  CXX    $<"; mkdir -p $(@D)
	@$(CCACHE) $(CXX) $(PK_CXXFLAGS) $(WARNINGS) $(CXXFLAGS) $(PCH) -MMD -MP -c $< -o $@

hash := \#

# $(call precompile,FLAGS) as a recipe makes NAME.h, which includes the first prerequisite, and
# NAME.h.gch. `-include NAME.h` then saves about a second, or reads the plain header if the flags differ.
# Clang refuses one from ccache, because its sources' times have changed since.
precompile = @echo "  PCH    $@"; mkdir -p $(@D); echo '$(hash)include "$<"' >$(basename $@); \
  $(if $(findstring clang,$(shell $(CXX) --version)),,$(CCACHE)) \
  $(CXX) $(1) -MMD -MP -x c++-header -c $(basename $@) -o $@
# ccache takes no precompiled header without these.
export CCACHE_SLOPPINESS ?= pch_defines,time_macros

$(COMMON_HEADERS): mk/precompiled.h | setup-build
	$(call precompile,$(PK_CXXFLAGS) $(COMMON_FLAGS) $(findstring -O0,$@))

# The reference does the long computations; the tests and command lines only call it.
build/obj/golden/%.o: CXXFLAGS += -O2
build/obj/tb_cpp/%.o build/obj/sim/pksim/%.o: CXXFLAGS += -O0

-include $(shell find build/obj build/pch -name '*.d' 2>/dev/null)
