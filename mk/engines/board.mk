# The board design. See docs/board.md.

# The bridge at its shortest bit time, and at the board's.
$(foreach cycles,4 50,$(call model,bridge_$(cycles),tb_bridge,BIT_CYCLES=$(cycles),test))

$(call generator,self_test,ucode/board/main.cpp $(call sources,golden))

$(call model,arty,tb_arty,,test,$(GF2M_FLAGS))
build/models/arty.o: MODEL_CXXFLAGS = -O1
needs.board_test := build/pksim

$(call synth_config,arty-a7,pk_arty_a7,,hier)

# `make synth CONFIG=arty-a7` also says how full the XC7A100T is.
ifeq ($(CONFIG),arty-a7)
synth: board-share
endif

.PHONY: board-share
board-share: build/synth/arty-a7.json
	@awk '$$1 == "\"luts\":" { printf "arty-a7 takes %.1f%% of the 63,400 LUTs of the XC7A100T\n\n", $$2 / 634 }' $<
