# The RISC-V example: a LiteX system in Verilator, and its firmware. See docs/soc.md.

SOC := integrations/litex/example
# From 3.12 on, Python warns of escapes in LiteX's strings.
SOC_PYTHON := PYTHONPATH=integrations/litex $(call python_in,build/soc/venv) -W ignore::SyntaxWarning

build/soc/venv/requirements.txt: $(SOC)/requirements.txt | setup-python
	$(make_venv)

# The system. No firmware is part of it.

build/soc/litex/sources.f: $(SOC)/soc.py $(SOC)/identity.py integrations/litex/pkcore_litex.py \
  rtl/accelerator_vault_wishbone.f build/soc/venv/requirements.txt
	@echo "  LITEX  $(@D)"
	@$(SOC_PYTHON) $< $(@D)

build/soc/simulator.cpp: $(SOC)/pk_soc_bench.sv build/soc/litex/sources.f \
  $(addprefix rtl/,$(file <rtl/accelerator_vault_wishbone.f)) | setup-build
	@echo "  MODEL  soc"; rm -rf build/soc/model
	@$(VERILATOR) --cc --main --timing --Mdir build/soc/model -O3 --x-initial unique --x-assign unique \
	  --output-split 0 -Wno-fatal -Wno-lint -Wno-style --top-module pk_soc_bench $< \
	  -f build/soc/litex/sources.f >$@.log 2>&1 || { cat $@.log >&2; exit 1; }
	@printf '#include "%s"\n' build/soc/model/*.cpp >$@

build/soc/simulator.o: build/soc/simulator.cpp
	@echo "  CXX    $<"
	@$(CCACHE) $(CXX) $(PK_CXXFLAGS) $(VERILATED_FLAGS) -O1 -w -c $< -o $@

build/soc/simulator: private LDLIBS := -pthread
build/soc/simulator: build/soc/simulator.o \
  $(patsubst %,build/verilated/%.o,verilated verilated_threads verilated_timing)
	$(link)

# The firmware, with LiteX's start-up code and linker script.

SOC_SEED = $(or $(SEED),1)
SOC_CFLAGS ?= -O2
SOC_TARGET := -march=rv32i2p0_m -mabi=ilp32
SOC_INCLUDES := -ffreestanding -fasm -Idriver -I$(SOC)/firmware -isystem build/soc/litex
SOC_SOURCES := $(sort $(wildcard $(SOC)/firmware/*.c))
SOC_OBJECTS := $(patsubst %.c,build/soc/obj/%.o,$(SOC_SOURCES) $(DRIVER_SOURCES) build/soc/vectors/vectors.c)

build/soc/seed: FORCE
	$(call remember,$(SOC_SEED))
build/soc/cflags: FORCE
	$(call remember,$(SOC_CFLAGS))

build/soc/vectors/vectors.c: $(SOC)/vectors.py $(SOC)/images.py build/soc/seed build/soc/venv/requirements.txt
	@echo "  IMGTOOL $(@D)"; mkdir -p $(@D)
	@$(SOC_PYTHON) $< --seed $(SOC_SEED) $@

build/soc/obj/%.o: %.c $(wildcard driver/*.h $(SOC)/firmware/*.h) build/soc/litex/sources.f \
  build/soc/cflags | setup-rv32
	@echo "  RV32   $<"; mkdir -p $(@D)
	@$(RV32)gcc $(DRIVER_FLAGS) $(SOC_TARGET) $(SOC_INCLUDES) $(SOC_CFLAGS) -g \
	  -ffunction-sections -fdata-sections -c $< -o $@

build/soc/obj/crt0.o: build/soc/litex/sources.f | setup-rv32
	@mkdir -p $(@D); $(RV32)gcc $(SOC_TARGET) -c build/soc/litex/crt0.S -o $@

build/soc/firmware.elf: build/soc/obj/crt0.o $(SOC_OBJECTS)
	@echo "  LINK   $@"
	@$(RV32)gcc $(SOC_TARGET) $(SOC_CFLAGS) -nostdlib -Wl,--gc-sections -Lbuild/soc/litex \
	  -Tbuild/soc/litex/linker.ld $^ -o $@

build/soc/firmware.hex: build/soc/firmware.elf
	@$(RV32)objcopy -O binary $< $(@:.hex=.bin)
	@od --endian=little -An -v -tx4 $(@:.hex=.bin) >$@

.PHONY: soc
soc: build/soc/simulator build/soc/firmware.hex ## Run firmware on a RISC-V system with the accelerator, and print its cycles
	@$(SOC_PYTHON) $(SOC)/run.py --seed $(SOC_SEED) $^ build/soc/result.json $(if $(filter-out 0,$(WERROR)),--strict)

lint-tidy: $(patsubst %.c,build/lint/%.tidy,$(filter $(SOC_SOURCES),$(or $(FILES),$(SOC_SOURCES))))

build/lint/$(SOC)/%.tidy: $(SOC)/%.c build/soc/obj/$(SOC)/%.o .clang-tidy | setup-lint
	@echo "  TIDY   $<"; mkdir -p $(@D)
	@$(CLANG_TIDY) --quiet --header-filter=$(SOC) $< -- --target=riscv32 -std=c99 $(SOC_INCLUDES) \
	  2>$@.log || { cat $@.log; exit 1; }
	@touch $@
