# The compiled driver under Valgrind's memcheck, with its secrets marked undefined. See docs/evidence.md.

VALGRIND ?= valgrind
# The newest on PATH, if there is one. Debian's clang-tidy brings a clang-NN.
CLANG ?= $(lastword $(sort $(notdir $(wildcard \
  $(foreach folder,$(subst :, ,$(PATH)),$(folder)/clang $(folder)/clang-[1-9][0-9])))))

CT := build/constant_time
CT_CALLS := build/obj/tb_cpp/constant_time/calls.o
CT_CHECK = VALGRIND='$(VALGRIND)' tb_cpp/constant_time/check.sh
# Valgrind 3.19 cannot read clang's DWARF 5.
CT_FLAGS := -x c $(DRIVER_FLAGS) -gdwarf-4 -g1 -DPK_VERDICT=tb_reveal

# $(call ct_build,COMPILER,LEVEL)
define ct_build
CT_BUILDS += $(notdir $(lastword $(1)))-$(2)
$(CT)/$(notdir $(lastword $(1)))-$(2)/%.o: driver/%.c $(wildcard driver/*.h) | setup-build
	@mkdir -p $$(@D); $$(CCACHE) $(1) $$(CT_FLAGS) -$(2) -c $$< -o $$@
endef
$(foreach level,O0 O2 Os,$(eval $(call ct_build,$(CXX),$(level))))
$(foreach level,$(if $(CLANG),O2 Os),$(eval $(call ct_build,$(CLANG),$(level))))
CT_RUNS := $(addprefix constant-time-,$(sort $(CT_BUILDS)))

.PHONY: constant-time $(CT_RUNS)
constant-time: $(CT_RUNS) $(CT)/$(lastword $(CT_BUILDS))/calls ## Check under Valgrind that the compiled driver neither branches nor indexes on secrets
	@$(CT_CHECK) complete $(CT_CALLS)
	@$(CT_CHECK) leaks $(filter %/calls,$^)
	@$(if $(CLANG),,echo 'Skipped clang: none is on PATH. make setup-lint installs one.' >&2)
	@echo 'Valgrind reports nothing in the driver, and reports both planted leaks.'

$(CT_RUNS): constant-time-%: $(CT)/%/calls | setup-valgrind
	@$(CT_CHECK) clean $<

$(CT)/marks.o: tb_cpp/constant_time/marks.c tb_cpp/constant_time/marks.h | setup-valgrind
	@mkdir -p $(@D); $(CXX) -x c $(WARNINGS) $(CPPFLAGS) -O1 -c $< -o $@

# Valgrind would read the symbols of every library at each start.
$(CT)/%/calls: private LDLIBS :=
$(CT)/%/calls: $(addprefix $(CT)/%/,$(notdir $(DRIVER))) $(CT_CALLS) $(CT)/marks.o
	$(link)
