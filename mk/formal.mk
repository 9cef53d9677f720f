# The proofs in formal/. See docs/evidence.md.

FORMAL_TARGETS := $(patsubst formal/proofs/%.sh,formal-%,$(wildcard formal/proofs/*.sh))

.PHONY: formal $(FORMAL_TARGETS)
formal: $(FORMAL_TARGETS) ## Run the proofs, and each again on planted bugs [PROOFS='ladder-*']
	@grep -q . $(FORMAL_TARGETS:formal-%=build/formal/%.ran) || \
	  { echo 'No proof is named $(PROOFS); docs/evidence.md lists them.' >&2; exit 2; }
	@echo 'Every proof that ran holds, and fails on its planted bugs.'

$(FORMAL_TARGETS): formal-%: | setup-formal
	@YOSYS='$(YOSYS)' formal/prove.sh formal/proofs/$*.sh '$(PROOFS)'

formal-montgomery: build/montgomery_branches
build/montgomery_branches: build/obj/formal/montgomery_branches.o
	$(link)
