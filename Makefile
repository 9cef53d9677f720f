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
include $(patsubst %,mk/%.mk,cxx python models ucode synth)
include $(sort $(wildcard mk/engines/*.mk))
include mk/host.mk $(sort $(wildcard mk/integrations/*.mk))
include $(patsubst %,mk/%.mk,evidence programs campaigns sanitize constant_time coverage bench lint install vivado)

.PHONY: help clean
help: ## List the targets
	@grep -hE '^[a-z-]+:.*## ' Makefile mk/*.mk mk/*/*.mk | sort | sed -E 's/:.*## /\t/' | expand -t 18

clean: ## Remove everything that was built
	rm -rf build
