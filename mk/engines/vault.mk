# The vault. See docs/vault.md.

$(call generator,vault,$(call sources,ucode/vault))
build/obj/ucode/vault/%.o: CXXFLAGS += -O0

# sim/accelerator/joined_accelerator.cpp wires this to the engines' own models.
$(call model,vault_core,pk_vault_shell,,product,--trace-depth 5)
$(call model,vault_default,pk_accelerator_vault,,lint,$(GF2M_FLAGS))
$(call model,vault_without_keys,pk_accelerator_vault,KEYS=0 LADDER="none" KOBLITZ="none",lint)
$(foreach bus,wishbone apb,$(call model,vault_$(bus),pk_accelerator_vault_$(bus),\
  LADDER="none" KOBLITZ="none",lint))

$(call synth_config,vault-core,pk_vault_shell,,flat)
