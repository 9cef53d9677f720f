# The code that handles users' bytes, under the sanitizers and under libFuzzer. Only that code is
# compiled again: the models, the tests and the rest are the ordinary objects.

SANITIZERS := -g1 -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS
READERS := $(call objects,$(filter-out %_kinds.cpp %/runner.cpp,$(call sources,sim/vectors)) \
  $(call sources,sim/protocols/keys) sim/base/octets.cpp sim/protocols/pkcs1.cpp sim/base/text.cpp)
SANITIZED := $(READERS) $(DRIVER) $(PSA_OBJECTS) $(call objects,sim/base/files.cpp sim/openssl/hash.cpp)
SANITIZED_TESTS := acvp_test cavp_ecdsa_test cavp_rsa_test key_file_test protocols_test \
  driver_25519_test driver_hash_test driver_protocols_test driver_test vault_sealed_test $(PSA_TESTS)
FUZZERS := fuzz-acvp fuzz-cavp fuzz-keys

.PHONY: sanitize fuzz $(FUZZERS)
sanitize: build/sanitize/tests $(needs.driver_test) $(filter %.a,$(needs.psa_test)) ## Test the drivers and the file readers under ASan and UBSan
	@PKCORE_SEED='$(SEED)' PKCORE_TESTS=$< LSAN_OPTIONS=suppressions=tb_cpp/support/leaks.supp:print_suppressions=0 \
	  mk/scripts/run_tests.sh $(JOBS) $(SANITIZED_TESTS)

# An ordinary object stands for the headers that its source includes.
build/sanitize/%.o: %.cpp build/obj/%.o
	@echo "  ASAN   $<"; mkdir -p $(@D)
	@$(CCACHE) $(CXX) $(PK_CXXFLAGS) $(SANITIZERS) -c $< -o $@

build/sanitize/%.o: %.c build/obj/%.o
	@echo "  ASAN   $<"; mkdir -p $(@D)
	@$(CCACHE) $(CXX) -x c $(DRIVER_FLAGS) $(PSA_INCLUDES) $(CPPFLAGS) $(SANITIZERS) -c $< -o $@

# The sanitized objects come first, so that theirs are the inline functions that the linker keeps.
build/sanitize/tests: private LDLIBS += $(SANITIZERS) $(CATCH_LIBRARY) $(PSA_LDLIBS)
build/sanitize/tests: $(SANITIZED:build/obj/%=build/sanitize/%) $(filter-out $(SANITIZED),$(LIBRARY)) \
  $(call objects,$(call test_files,$(SANITIZED_TESTS)) $(TEST_SUPPORT)) $(PSA_SUPPORT) \
  $(call model_objects,$(ALL_MODELS)) build/selection
	$(link)

FUZZ_CXX ?= clang++
FUZZ_SECONDS ?= 60

fuzz: $(FUZZERS) ## Fuzz the readers of ACVP, CAVP and key files [FUZZ_SECONDS=N, for each]

# What a run learns stays in its corpus for the next; an input that fails is saved beside it.
$(FUZZERS): fuzz-%: build/fuzz/%.fuzzer | setup-test
	@tb_cpp/fuzz/seed.sh $* build/fuzz/$*-corpus
	@$< -max_total_time=$(FUZZ_SECONDS) -timeout=10 -max_len=4096 -verbosity=0 -print_final_stats=1 \
	  -print_funcs=0 -artifact_prefix=build/fuzz/$*- build/fuzz/$*-corpus

build/fuzz/%.o: %.cpp build/obj/%.o | setup-fuzz
	@echo "  FUZZ   $<"; mkdir -p $(@D)
	@$(CCACHE) $(FUZZ_CXX) $(PK_CXXFLAGS) -O1 $(SANITIZERS) -fsanitize=fuzzer-no-link -c $< -o $@

build/fuzz/%.fuzzer: build/fuzz/tb_cpp/fuzz/%.o $(READERS:build/obj/%=build/fuzz/%) \
  $(filter-out $(READERS),$(LIBRARY))
	@echo "  LINK   $@"
	@$(FUZZ_CXX) $(LDFLAGS) $(SANITIZERS) -fsanitize=fuzzer -o $@ $^ $(LDLIBS)
