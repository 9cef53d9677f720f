# The OpenSSL provider. See docs/openssl.md.

PROVIDER := build/ossl-modules/pkcore.so

build/obj/integrations/openssl/%.o build/lint/integrations/openssl/%.tidy: \
  private PK_CXXFLAGS += $(HOST_INCLUDES) -DPKCORE_VERSION='"$(VERSION)"'
build/obj/integrations/openssl/provider.o: mk/install.mk
build/obj/tb_cpp/provider/%.o build/lint/tb_cpp/provider/%.tidy: private PK_CXXFLAGS += $(HOST_INCLUDES)

.PHONY: provider
provider: $(PROVIDER) | setup-provider ## Build the OpenSSL provider, build/ossl-modules/pkcore.so

# It is never unloaded, because libcrypto and the C library keep pointers into it.
$(PROVIDER): private LDFLAGS += -shared -Wl,--no-undefined,--gc-sections,-z,nodelete \
  -Wl,--version-script=integrations/openssl/exports.map
$(PROVIDER): $(call objects,$(call sources,integrations/openssl)) $(HOST_OBJECTS) \
  integrations/openssl/exports.map build/selection
	$(link)

$(foreach test,$(wildcard tb_cpp/provider/*_test.cpp),\
  $(eval needs.$(basename $(notdir $(test))) := $(PROVIDER) build/obj/tb_cpp/provider/provider_support.o))
build/obj/tb_cpp/provider/provider_support.o: | setup-test
