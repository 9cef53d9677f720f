# The library that opens a device for a host program. See docs/host.md.

HOST_INCLUDES := -Idriver -Isim/host
HOST_USERS := sim/host/% tb_cpp/host/% tb_cpp/accelerator/board_test
$(HOST_USERS:%=build/obj/%.o) $(HOST_USERS:%=build/lint/%.tidy): private PK_CXXFLAGS += $(HOST_INCLUDES)

HOST_MODELS := accelerator_core sha2_fast montgomery_fast montgomery_lean \
  binary_port_163 ladder_fast_163 ladder_lean_163 koblitz_fast_163 point_adder_163
HOST_OBJECTS := $(call model_objects,$(HOST_MODELS)) $(DRIVER) $(VERILATED_RUNTIME) \
  $(call objects,$(call sources,golden $(addprefix sim/,base model engines accelerator host)))

HOST_SONAME := libpkcore-host.so.0

# It exports the functions of pkcore_host.h alone: a program links the driver itself.
build/$(HOST_SONAME): private LDFLAGS += -shared -Wl,-soname,$(HOST_SONAME),--no-undefined,--gc-sections \
  -Wl,--version-script=sim/host/exports.map
build/$(HOST_SONAME): $(HOST_OBJECTS) sim/host/exports.map build/selection
	$(link)

needs.host_test := build/$(HOST_SONAME) build/libpkcore-driver.a
