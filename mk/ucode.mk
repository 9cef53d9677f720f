# Generators: the programs under ucode/ that write the checked-in ROMs and tables.

UCODE_COMMON := $(call objects,$(call sources,ucode/common))
$(UCODE_COMMON): CXXFLAGS += -O0

# $(call generator,NAME,SOURCES) builds build/generators/NAME. It is run from the project's root
# with one argument, a directory, and writes its files below that as rtl/..., driver/... or docs/....
generator = $(eval $(call generator_rules,$(strip $(1)),$(2)))
define generator_rules
GENERATORS += build/generators/$(1)
ucode: build/generators/$(1)
build/generators/$(1): $(call objects,$(2)) $(UCODE_COMMON)
	$$(link)
endef

.PHONY: ucode register-map
ucode: ## Rewrite the generated Verilog, register header and tables from ucode/
	@for generator in $^; do $$generator . || exit; done

# The self-test's generator is compiled with the register header, so that is rewritten first.
register-map: build/generators/accelerator
	@$< .
build/obj/ucode/board/main.o: | $(if $(filter ucode,$(MAKECMDGOALS)),register-map)
