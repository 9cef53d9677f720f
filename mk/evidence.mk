# Evidence beyond the tests of the RTL: netlists and proofs. See docs/evidence.md.

# Models of synthesized netlists. Each has the ports of its RTL, so the same C++ class drives it.

$(call model,montgomery_paper_3,pk_montgomery_paper,WORDS=3,test)
# The smallest that has both kinds of tile and fills a DSP's wider port.
$(call model,montgomery_2x24,pk_montgomery_protocols,LIMBS=2 LIMB_BITS=24 MAX_BITS=120,test)

# The models whose netlists `make test` runs, and those of `make netlists`.
TESTED_NETLISTS := ladder_fast_7 ladder_lean_7 ladder_paper_7 koblitz_fast_7 koblitz_paper_7 \
  montgomery_paper_3 montgomery_2x24 montgomery_fold sha2_fast
NETLISTS ?= ladder_fast_163 ladder_lean_163 ladder_paper_163 koblitz_fast_163 koblitz_paper_163 \
  point_adder_163 montgomery_fast montgomery_lean montgomery_paper_33

needs.netlist_test := $(TESTED_NETLISTS:%=build/models/%_netlist.o)

.PHONY: netlists
netlists: ## Simulate the netlists of real sizes against the reference [NETLISTS=MODELS]
	@$(MAKE) test TESTS=tb_cpp/flow/netlist_test.cpp MODELS='$(NETLISTS)' TESTED_NETLISTS='$(NETLISTS)'

# A flat mapping of the large binary multipliers takes several times as long.
build/netlists/%.v: NETLIST_STYLE := flat
build/netlists/ladder_%_163.v: NETLIST_STYLE := hier
build/netlists/koblitz_fast_163.v: NETLIST_STYLE := hier
build/netlists/montgomery_%.v: NETLIST_STYLE := flat block-ram
build/netlists/sha2_fast.v: NETLIST_STYLE := flat block-ram

build/netlists/%.flags: FORCE | setup-test
	$(call remember,$(shell $(YOSYS) -V))

# The Verilated model stands for the files and the parameters that it was made from.
build/netlists/%.v: build/models/%.cpp build/netlists/%.flags synth/netlist/map.sh synth/netlist/luts.v
	@echo "  YOSYS  $*"
	@YOSYS='$(YOSYS)' synth/netlist/map.sh build/netlists/$* '$(NETLIST_STYLE)' $(model_top.$*) \
	  '$(patsubst -G%,%,$(filter -G%,$(model_flags.$*)))' $(RTL)

# Cells that are inlined into their readers, or all in one function, compile many times slower.
build/models/%_netlist.cpp: build/netlists/%.v mk/scripts/verilate.sh | setup-build
	@echo "  MODEL  $*_netlist"
	@VERILATOR='$(VERILATOR)' mk/scripts/verilate.sh $*_netlist build/models \
	  -fno-dfg -fno-gate --output-split-cfuncs 500 --top-module $(model_top.$*) $<

# It has a statement for every cell, and runs only briefly.
$(needs.netlist_test): MODEL_CXXFLAGS = -O0

# The proofs in formal/.

FORMAL_TARGETS := $(patsubst formal/proofs/%.sh,formal-%,$(wildcard formal/proofs/*.sh))

.PHONY: formal $(FORMAL_TARGETS)
formal: $(FORMAL_TARGETS) ## Run the proofs, and each again on planted bugs [PROOFS='ladder-*']
	@grep -q . $(FORMAL_TARGETS:formal-%=build/formal/%.ran) || \
	  { echo 'No proof is named $(PROOFS); docs/evidence.md lists them.' >&2; exit 2; }
	@echo 'Every proof that ran holds, and fails on its planted bugs.'

$(FORMAL_TARGETS): formal-%: | setup-formal
	@YOSYS='$(YOSYS)' formal/prove.sh formal/proofs/$*.sh '$(PROOFS)'

MONTGOMERY_SEARCHES := build/montgomery_branches build/montgomery_slots
formal-montgomery: $(MONTGOMERY_SEARCHES)
$(MONTGOMERY_SEARCHES): build/%: $(call objects,formal/%.cpp ucode/montgomery/format.cpp)
	$(link)

formal-vault: build/vault_flows
build/vault_flows: $(call objects,formal/vault_flows.cpp)
	$(link)

# These searches take less time than optimizing them would.
build/obj/formal/montgomery_slots.o build/obj/formal/vault_flows.o: CXXFLAGS += -O0
