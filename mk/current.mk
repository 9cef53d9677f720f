# The same checks with current tools, which micromamba fetches from conda-forge.

.PHONY: compile-current lint-current test-current
compile-current: ## Compile all C and C++ with conda-forge's current GCC and libraries, under -Werror
	+@mk/current.sh compile

lint-current: ## Lint the RTL with conda-forge's current Verilator
	+@mk/current.sh lint

test-current: ## Run the proofs and the tests with conda-forge's current Verilator, Yosys and Catch2
	+@mk/current.sh test
