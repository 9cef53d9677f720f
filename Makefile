# `make help` lists the targets; docs/development.md explains how the parts fit together.

ifneq ($(filter 3.% 4.0 4.1,$(MAKE_VERSION)),)
$(error make $(MAKE_VERSION) is too old: pkcore needs GNU make 4.2 or later, which may be called gmake)
endif

JOBS ?= $(shell nproc 2>/dev/null || echo 2)
MAKEFLAGS += -j$(JOBS) --no-builtin-rules --no-print-directory
.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
.SECONDARY:

# Files that define macros come first, then the engines that use them, then the programs.
MK_FIRST := mk/cxx.mk mk/models.mk mk/ucode.mk $(wildcard mk/synth.mk)
MK_LAST := mk/programs.mk mk/sanitize.mk mk/coverage.mk $(wildcard mk/bench.mk) mk/lint.mk
include $(MK_FIRST) $(filter-out $(MK_FIRST) $(MK_LAST),$(sort $(wildcard mk/*.mk))) $(MK_LAST)

.PHONY: help clean
help: ## List the targets
	@grep -hE '^[a-z-]+:.*## ' Makefile mk/*.mk | sort | sed -E 's/:.*## /\t/' | expand -t 18

clean: ## Remove everything that was built
	rm -rf build
