# The library that opens a device for a host program. See docs/host.md.

HOST_INCLUDES := -Idriver -Isim/host
HOST_MODELS := accelerator_core sha2_fast montgomery_fast montgomery_lean \
  binary_port_163 ladder_fast_163 ladder_lean_163 koblitz_fast_163 point_adder_163
HOST_OBJECTS := $(call model_objects,$(HOST_MODELS)) $(DRIVER) $(VERILATED_RUNTIME) \
  $(call objects,$(call sources,golden $(addprefix sim/,base model engines accelerator host)))
