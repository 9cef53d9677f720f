# The PSA Crypto driver. See docs/psa.md.

PSA_SOURCES := $(sort $(wildcard integrations/psa/*.c))
PSA_WRAP_SOURCES := $(sort $(wildcard integrations/psa/wrap/*.c))
PSA_OBJECTS := $(patsubst %.c,build/obj/%.o,$(PSA_SOURCES) $(PSA_WRAP_SOURCES))
PSA_INCLUDES := -Idriver -Iintegrations/psa
PSA_TESTS := psa_test psa_opaque_test psa_sealed_test
PSA_TEST_SOURCES := $(call sources,tb_cpp/psa)
PSA_SUPPORT := build/obj/tb_cpp/psa/psa_support.o
PSA_MODELS := $(HOST_MODELS) vault_core binary_port_233 ladder_fast_233 koblitz_fast_233

compile_psa = @echo "  CC     $<"; mkdir -p $(@D); \
  $(CCACHE) $(CXX) -x c $(DRIVER_FLAGS) $(PSA_INCLUDES) $(CPPFLAGS) $(PIC) $(CXXFLAGS) -MMD -MP -c $< -o $@

# ---- With the system's Mbed TLS, in `make test` ----

build/obj/integrations/psa/%.o: integrations/psa/%.c | setup-build setup-psa
	$(compile_psa)

$(call objects,$(PSA_TEST_SOURCES)): | setup-psa
build/obj/tb_cpp/psa/%.o build/lint/tb_cpp/psa/%.tidy: private PK_CXXFLAGS += $(PSA_INCLUDES)

# Only recipes may use these two, since the set-up installs the library.
mbedtls_header = $(CXX) $(CPPFLAGS) -include mbedtls/version.h -x c
MBEDTLS_MAJOR = $(shell echo MBEDTLS_VERSION_MAJOR | $(mbedtls_header) -E -P - | tail -n 1)
MBEDTLS_INCLUDE = $(patsubst %/mbedtls/version.h,%,\
  $(filter %/mbedtls/version.h,$(shell $(mbedtls_header) -M /dev/null)))
PSA_LDLIBS = @integrations/psa/wrap/mbedtls$(MBEDTLS_MAJOR).wrap -l:libmbedcrypto.a

needs.psa_opaque_test := $(PSA_OBJECTS) $(PSA_SUPPORT)
needs.psa_sealed_test := $(needs.psa_opaque_test)
needs.psa_test := $(needs.psa_opaque_test) build/rv32/libpkcore-psa.a build/rv32/libpkcore.a
build/tests: private LDLIBS += $(if $(filter $(PSA_TESTS),$(TEST_NAMES)),$(PSA_LDLIBS))

objects: $(PSA_OBJECTS)

lint-tidy: $(patsubst %.c,build/lint/%.tidy,$(filter $(or $(FILES),%),$(PSA_SOURCES) $(PSA_WRAP_SOURCES)))

build/lint/integrations/psa/wrap/pkcore_wrap_mbedtls3.tidy: private PSA_INCLUDES += -DPK_WRAP_MBEDTLS=3
build/lint/integrations/psa/%.tidy: integrations/psa/%.c build/obj/integrations/psa/%.o .clang-tidy | setup-lint
	@echo "  TIDY   $<"; mkdir -p $(@D)
	@$(CLANG_TIDY) --quiet --header-filter=pkcore_[pw] $< -- -std=c99 $(PSA_INCLUDES) $(CPPFLAGS) 2>$@.log || \
	  { cat $@.log; exit 1; }
	@touch $@

# ---- For RV32 ----

# Mbed TLS's headers without the host's others, and a configuration that needs no C library.
build/rv32/psa/include/bare.h: | setup-psa
	@mkdir -p $(@D); ln -sf $(addprefix $(MBEDTLS_INCLUDE)/,mbedtls psa) $(@D); touch $@

build/rv32/psa/%.o: integrations/psa/%.c $(wildcard driver/*.h integrations/psa/*.h) \
  build/rv32/psa/include/bare.h | setup-rv32
	@echo "  RV32   $<"
	@$(RV32)gcc $(DRIVER_FLAGS) $(RV32_FLAGS) $(PSA_INCLUDES) -isystem $(@D)/include \
	  -DMBEDTLS_CONFIG_FILE='<bare.h>' -fstack-usage -c $< -o $@

build/rv32/libpkcore-psa.a: $(PSA_SOURCES:integrations/psa/%.c=build/rv32/psa/%.o)
	@rm -f $@; $(RV32)ar rcs $@ $^

.PHONY: psa-rv32 test-psa-current test-psa-source
psa-rv32: build/rv32/libpkcore-psa.a ## Cross-compile the PSA driver for bare-metal RV32, and print its size
	@$(RV32)size --totals $<

# ---- The same tests with another Mbed TLS ----

# $(call psa_suite,NAME,SOURCES,OPTIONS) tests the library in build/psa-NAME/mbedtls.
define psa_suite
build/psa-$(1)/%.o: private CPPFLAGS += -isystem build/psa-$(1)/mbedtls/include
build/psa-$(1)/%.o: %.c build/psa-$(1)/made | setup-build
	$$(compile_psa)

build/psa-$(1)/%.o: %.cpp build/psa-$(1)/made | setup-build setup-test
	@echo "  CXX    $$<"; mkdir -p $$(@D)
	@$$(CCACHE) $$(CXX) $$(PK_CXXFLAGS) $$(PSA_INCLUDES) $$(WARNINGS) -MMD -MP -c $$< -o $$@

build/psa-$(1)/tests: private LDLIBS += $(3) $$(CATCH_LIBRARY)
build/psa-$(1)/tests: $(patsubst %,build/psa-$(1)/%.o,$(basename $(2) $(PSA_TEST_SOURCES))) \
  $(call model_objects,$(PSA_MODELS)) $(HOST_OBJECTS) \
  $(call objects,$(call sources,tb_cpp/support sim/openssl sim/protocols) sim/backend.cpp)
	$$(link)

test-psa-$(1): build/psa-$(1)/tests $(filter %.a,$(needs.psa_test))
	@PKCORE_SEED='$$(SEED)' PKCORE_TESTS=$$< mk/scripts/run_tests.sh $$(JOBS) $(PSA_TESTS)

-include $(patsubst %,build/psa-$(1)/%.d,$(basename $(2) $(PSA_TEST_SOURCES)))
endef

test-psa-current: ## Test the PSA driver with conda-forge's Mbed TLS 3.6
$(eval $(call psa_suite,current,$(PSA_SOURCES) $(PSA_WRAP_SOURCES),\
  @integrations/psa/wrap/mbedtls3.wrap build/psa-current/mbedtls/lib/libmbedcrypto.a))

MICROMAMBA ?= micromamba
build/psa-current/made:
	@command -v $(MICROMAMBA) >/dev/null || \
	  { echo "This target needs micromamba on PATH, or named with MICROMAMBA=PROGRAM." >&2; exit 2; }
	$(if $(filter-out 0,$(NO_INSTALL)),$(error NO_INSTALL is set, and this target fetches mbedtls from conda-forge))
	@echo "Installing from conda-forge into $(@D): mbedtls 3.6"; rm -rf $(@D); mkdir -p $(@D)
	@$(MICROMAMBA) create --quiet --yes --no-deps --prefix $(abspath $(@D))/mbedtls --override-channels \
	  --channel conda-forge mbedtls=3.6
	@touch $@

test-psa-source: ## Register the PSA driver in a copy of Mbed TLS 3.6's source, and test it: MBEDTLS=DIR
$(eval $(call psa_suite,source,$(PSA_SOURCES),build/psa-source/mbedtls/library/libmbedcrypto.a))

build/psa-source/name: FORCE
	$(if $(MBEDTLS),,$(error name the source: make test-psa-source MBEDTLS=DIR))
	$(call remember,$(MBEDTLS))

build/psa-source/venv/requirements.txt: integrations/psa/register/requirements.txt | setup-python
	$(make_venv)

build/psa-source/made: build/psa-source/name $(wildcard driver/*.h integrations/psa/*.h integrations/psa/register/*) \
  build/psa-source/venv/requirements.txt | setup-build
	@rm -rf $(@D)/mbedtls; cp -R '$(MBEDTLS)/' $(@D)/mbedtls
	@PYTHON=$(abspath $(@D))/venv/bin/python integrations/psa/register/register.sh $(@D)/mbedtls
	@MAKEFLAGS= $(MAKE) -j$(JOBS) -s -C $(@D)/mbedtls/library libmbedcrypto.a GEN_FILES= CC='$(CCACHE) $(CC)' \
	  CFLAGS='$(WARNINGS) $(PSA_INCLUDES:-I%=-I$(CURDIR)/%)' >/dev/null
	@touch $@
