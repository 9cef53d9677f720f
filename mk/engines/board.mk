# The board designs. See docs/board.md.

# The bridge at its shortest bit time, and at pk_bridge's default.
$(foreach cycles,4 50,$(call model,bridge_$(cycles),tb_bridge,BIT_CYCLES=$(cycles),test))

$(call generator,self_test,ucode/board/main.cpp $(call sources,golden))

$(call model,arty,tb_arty,,test,$(GF2M_FLAGS))
$(call model,arty_prime,tb_arty,PRIME=1,test)
build/models/arty.o build/models/arty_prime.o: MODEL_CXXFLAGS = -O1
needs.board_test := build/pksim

$(call synth_config,arty-a7,pk_arty_a7,,hier)
$(call synth_config,arty-a7-prime,pk_arty_a7,PRIME=1,hier)

# `make synth CONFIG=arty-a7` also says how full the XC7A100T is.
BOARDS := arty-a7 arty-a7-prime
ifneq ($(filter $(BOARDS),$(CONFIG)),)
synth: board-share
endif

.PHONY: board-share
board-share: $(patsubst %,build/synth/%.json,$(or $(filter $(BOARDS),$(CONFIG)),arty-a7))
	@for result in $^; do awk -v name="$$(basename $$result .json)" '$$1 == "\"luts\":" { \
	  printf "%s takes %.1f%% of the 63,400 LUTs of the XC7A100T\n\n", name, $$2 / 634 }' $$result; done
