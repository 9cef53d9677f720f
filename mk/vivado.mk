# The Vivado scripts, which have not yet been run in Vivado. See docs/board.md.

VIVADO ?= vivado
vivado_program = $(if $(findstring /,$(VIVADO)),$(abspath $(VIVADO)),$(VIVADO))

# $(call vivado,SCRIPT,NAME=VALUE ...) runs in build/vivado, which then takes Vivado's scratch files.
vivado = @command -v '$(VIVADO)' >/dev/null || \
    { echo "$(VIVADO) is not on PATH: source Vivado's settings64.sh, or set VIVADO" >&2; exit 2; }; \
  mkdir -p build/vivado && cd build/vivado && \
  '$(vivado_program)' -mode batch -log $(1).log -source ../../synth/vivado/$(1).tcl \
    $(if $(strip $(2)),-tclargs $(2))

# NAME=VALUE for each of these variables that is set on make's command line.
vivado_given = $(foreach name,$(1),$(if $(filter command line,$(origin $(name))),'$(name)=$($(name))'))

vivado_config = $(if $(filter-out 1,$(words $(synth_results))), \
  $(error name one configuration with CONFIG, or a module with TOP),$(synth_wanted))
vivado_parameters = $(foreach word,$(synth_arguments.$(1)),$(if $(findstring =,$(word)),$(subst ",,$(word))))
vivado_arguments = TOP=$(synth_top.$(1)) OUT=$(1) $(call vivado_parameters,$(1))

vivado_prime = $(if $(filter-out $(BOARDS),$(CONFIG))$(word 2,$(CONFIG)), \
  $(error the CONFIG of a board is one of: $(BOARDS)),$(filter %-prime,$(CONFIG)))

.PHONY: bitstream program vivado
bitstream: ## The Arty A7's bitstream, by Vivado [CONFIG=arty-a7-prime CLOCK_DIVIDE=N BAUD=N]
	$(call vivado,bitstream,$(if $(vivado_prime),PRIME=1) $(call vivado_given,CLOCK_DIVIDE BAUD))

program: | $(filter bitstream,$(MAKECMDGOALS)) ## Load that bitstream into the board, by Vivado [CONFIG=arty-a7-prime]
	$(call vivado,program,$(if $(vivado_prime),BITSTREAM=arty-a7-prime/arty_a7.bit))

vivado: synth-check ## Area and slack after routing, by Vivado: CONFIG=NAME [PART=NAME PERIOD=NS]
	$(call vivado,out_of_context,$(call vivado_arguments,$(strip $(vivado_config))) $(call vivado_given,PART PERIOD))
