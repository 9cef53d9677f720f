# Python, which LiteX needs: environments in build/, and the linters.

python_in = PYTHONPYCACHEPREFIX=build/pycache $(1)/bin/python

# A recipe for DIR/requirements.txt. It fills DIR from the first prerequisite, and copies that last.
define make_venv
@[ '$(or $(NO_INSTALL),0)' = 0 ] || { echo 'NO_INSTALL is set, and $(@D) is missing or out of date. Run:'; \
  echo '  python3 -m venv $(@D) && $(@D)/bin/pip install -r $< && cp $< $@'; exit 1; } >&2
@echo "Installing from PyPI into $(@D): $$(sed '/^$$/q' $< | grep == | xargs) (NO_INSTALL=1 turns this off)"
@python3 -m venv --clear $(@D)
@$(@D)/bin/python -m pip install --quiet --disable-pip-version-check --no-input --no-compile -r $<
@cp $< $@
endef

PYTHON_FILES = $(sort $(shell find integrations -name '*.py'))
PYTHON_LINT := $(call python_in,build/lint/venv) -m

build/lint/venv/requirements.txt: mk/python-lint.txt | setup-python
	$(make_venv)

.PHONY: lint-python format-python
lint: lint-python
lint-python: build/lint/venv/requirements.txt build/soc/venv/requirements.txt
	@$(PYTHON_LINT) ruff format --quiet --diff $(PYTHON_FILES)
	@$(PYTHON_LINT) ruff check --quiet $(PYTHON_FILES)
	@$(PYTHON_LINT) mypy --python-executable build/soc/venv/bin/python $(PYTHON_FILES)

format-python: build/lint/venv/requirements.txt ## Format the Python sources
	@$(PYTHON_LINT) ruff format --quiet $(PYTHON_FILES)
