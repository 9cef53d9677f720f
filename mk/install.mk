# Taking pkcore away: installation, the source archive, file lists and FuseSoC cores.
# See docs/integration.md.

VERSION := 0.1.0
PREFIX ?= /usr/local

install_prefix = $(if $(filter /%,$(firstword $(PREFIX))),$(PREFIX),$(CURDIR)/$(PREFIX))
install_root = $(DESTDIR)$(install_prefix)
HOST_RPATH := -Wl,-rpath,$${prefix}/lib
DIST := build/pkcore-$(VERSION).tar.gz

# $(call install_files,FILES,DIR) keeps each file's folder.
install_files = @for file in $(1); do \
  mkdir -p "$(install_root)/$(2)/$$(dirname $$file)" && \
  install -m $$(test -x $$file && echo 755 || echo 644) $$file "$(install_root)/$(2)/$$file" || exit; done

# $(call install_pc,NAME,DESCRIPTION,REQUIRES,CFLAGS[,LDFLAGS])
install_pc = @printf '%s\n' 'prefix=$(subst $() ,\ ,$(install_prefix))' \
  'rtldir=$${prefix}/share/pkcore/rtl' '' 'Name: $(1)' 'Description: $(strip $(2))' \
  'Version: $(VERSION)' 'Requires: $(3)' 'Cflags: $(4)' 'Libs: $(strip -L$${prefix}/lib $(5) -l$(1))' \
  > "$(install_root)/lib/pkgconfig/$(1).pc"

build/libpkcore.a: $(call objects,$(call sources,golden))
build/libpkcore-driver.a: $(DRIVER)
build/libpkcore.a build/libpkcore-driver.a:
	@echo "  AR     $@"; rm -f $@; $(AR) rcs $@ $^

.PHONY: install dist filelists check-install check-fusesoc
install: build/pksim build/libpkcore.a build/libpkcore-driver.a build/$(HOST_SONAME) $(PROVIDER)
install: ## Install pksim, the RTL, the libraries and the integrations [PREFIX=DIR DESTDIR=DIR]
	@echo "  INSTALL $(install_root)"
	@mkdir -p "$(install_root)/bin" "$(install_root)/lib/pkgconfig" "$(install_root)/lib/ossl-modules"
	@install -m 755 build/pksim "$(install_root)/bin"
	@install -m 644 $(filter %.a,$^) "$(install_root)/lib"
	@install -m 644 build/$(HOST_SONAME) "$(install_root)/lib"
	@ln -sf $(HOST_SONAME) "$(install_root)/lib/libpkcore-host.so"
	@install -m 644 $(PROVIDER) "$(install_root)/lib/ossl-modules"
	$(call install_files,sim/host/pkcore_host.h $(shell find golden -name '*.h') driver/pkcore.h driver/pkcore_registers.h,include/pkcore)
	$(call install_files,LICENSE $(wildcard README.md) $(shell find docs driver integrations rtl synth/vivado -type f ! -name '*.pyc'),share/pkcore)
	$(call install_pc,pkcore,The reference arithmetic of pkcore; not constant time,gmpxx,-std=c++20 -I$${prefix}/include/pkcore)
	$(call install_pc,pkcore-driver,The C driver of the pkcore accelerator,,-I$${prefix}/include/pkcore/driver)
	$(call install_pc,pkcore-host,A pkcore accelerator for host programs,pkcore-driver,-I$${prefix}/include/pkcore/sim/host,$(HOST_RPATH))

dist: ## Write the last commit's source archive into build/
	@test -e .git || { echo 'make dist needs a git checkout' >&2; exit 2; }
	@git diff --quiet HEAD || echo 'The archive leaves out the changes that are not committed.' >&2
	@mkdir -p build
	@git archive --format tar.gz --prefix pkcore-$(VERSION)/ -o $(DIST).partial HEAD
	@mv $(DIST).partial $(DIST)
	@echo "  DIST   $(DIST)"

filelists: ## Rewrite the file lists and the FuseSoC cores in rtl/
	@mk/scripts/filelists.sh

check-install: dist | setup-build setup-test setup-package ## Install from the archive and from a clone, and use the result
	+@CC='$(CC)' CXX='$(CXX)' mk/scripts/check_install.sh $(DIST)

build/fusesoc/bin/fusesoc: | setup-package
	@echo "Installing FuseSoC from PyPI into build/fusesoc"
	@python3 -m venv build/fusesoc && build/fusesoc/bin/pip install --quiet fusesoc

check-fusesoc: build/fusesoc/bin/fusesoc | setup-build ## Use the last commit's cores through FuseSoC
	@mk/scripts/check_fusesoc.sh $<
