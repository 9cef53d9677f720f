# The accelerator and its driver. See docs/accelerator.md and docs/driver.md.

OTHER_BUSES := wishbone apb

# sim/accelerator/joined_accelerator.cpp wires these to the engines' own models.
$(call model,accelerator_core,pk_accelerator_shell,ENGINES=5 PORTS=3,demo,--trace-depth 4)
$(foreach m,163 283 571,$(call model,binary_port_$(m),pk_binary_port,M=$(m) BLINDING=1,demo,--unroll-count 4))
$(foreach m,233 409,$(call model,binary_port_$(m),pk_binary_port,M=$(m) BLINDING=1,product,--unroll-count 4))
build/models/binary_port_%.o: MODEL_CXXFLAGS = -O0

# The same shell with the other buses, and their tops with the hash engine alone.
$(call model,bus_shell,tb_bus_shell,,test)
$(foreach bus,$(OTHER_BUSES),$(call model,$(bus)_top,pk_accelerator_$(bus),\
  LADDER="none" KOBLITZ="none" MONTGOMERY="none",test))
$(OTHER_BUSES:%=build/models/%_top.o): MODEL_CXXFLAGS = -O0
$(foreach bus,$(OTHER_BUSES),$(call model,$(bus)_default,pk_accelerator_$(bus),,lint,$(GF2M_FLAGS)))

$(call model,accelerator_whole,pk_accelerator,M=163 LADDER="lean" MONTGOMERY="lean",test,$(GF2M_FLAGS))
$(call model,accelerator_default,pk_accelerator,,test,$(GF2M_FLAGS))
$(call model,accelerator_small,pk_accelerator,\
  M=7 LADDER="lean" RECODING="wtnaf" MONTGOMERY="lean" MAX_BITS=1024 CURVE25519=0 SHA2=0,test,$(GF2M_FLAGS))
$(call model,accelerator_ladder_only,pk_accelerator,\
  M=7 LADDER="paper" KOBLITZ="none" MONTGOMERY="none" SHA2=0,test,$(GF2M_FLAGS))
$(call model,accelerator_plain,pk_accelerator_plain,\
  LADDER="none" KOBLITZ="none" MONTGOMERY="lean" MAX_BITS=1024 SHA2=0,test)
build/models/accelerator_ladder_only.o: MODEL_CXXFLAGS = -O0
$(patsubst %,build/models/accelerator_%.o,whole default small plain): MODEL_CXXFLAGS = -O1

$(foreach m,233 283 409 571,$(call model,accelerator_$(m),pk_accelerator,M=$(m),lint,$(GF2M_FLAGS)))

$(call synth_config,accelerator-core,pk_accelerator_shell,ENGINES=5 PORTS=3,flat)

$(call generator,accelerator,$(call sources,ucode/accelerator))
needs.register_map_test := build/obj/ucode/accelerator/register_map.o

DRIVER_SOURCES := $(sort $(wildcard driver/*.c))
DRIVER := $(DRIVER_SOURCES:%.c=build/obj/%.o)
DRIVER_FLAGS := -std=c99 -pedantic -Wconversion $(WARNINGS)

build/obj/driver/%.o: driver/%.c | setup-build
	@echo "  CC     $<"; mkdir -p $(@D)
	@$(CCACHE) $(CXX) -x c $(DRIVER_FLAGS) $(PIC) $(CXXFLAGS) -MMD -MP -c $< -o $@

RV32 ?= riscv64-unknown-elf-
RV32_FLAGS := -march=rv32imc -mabi=ilp32 -Os -ffreestanding -ffunction-sections -fdata-sections

build/rv32/%.o: driver/%.c $(wildcard driver/*.h) | setup-rv32
	@echo "  RV32   $<"; mkdir -p $(@D)
	@$(RV32)gcc $(DRIVER_FLAGS) $(RV32_FLAGS) -fstack-usage -c $< -o $@

build/rv32/libpkcore.a: $(DRIVER_SOURCES:driver/%.c=build/rv32/%.o)
	@rm -f $@; $(RV32)ar rcs $@ $^

.PHONY: driver-rv32
driver-rv32: build/rv32/libpkcore.a ## Cross-compile the driver for bare-metal RV32, and print its size
	@$(RV32)size --totals $<

# These test files run once on each bus: see tb_cpp/support/bus.h.
BUS_TESTS := accelerator_test accelerator_marks_test \
  $(basename $(notdir $(wildcard tb_cpp/accelerator/driver_*test.cpp)))

needs.driver_test := build/rv32/libpkcore.a

$(call spy,accelerator/accelerator_zeroize_test,\
  accelerator_whole ladder_fast_163 ladder_paper_163 montgomery_fast sha2_fast vault_core)
