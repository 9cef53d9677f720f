# Generators: the programs under ucode/ that write the checked-in ROMs and tables.

# $(call generator,NAME,SOURCES) builds build/generators/NAME. It is run from the project's root
# with one argument, a directory, and writes its files below that as rtl/....
generator = $(eval $(call generator_rules,$(strip $(1)),$(2)))
define generator_rules
GENERATORS += build/generators/$(1)
build/generators/$(1): $(call objects,$(2) ucode/common/output.cpp)
	$$(link)
endef
