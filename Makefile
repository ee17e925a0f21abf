PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt

.PHONY: run share play test test-firefox lint site docs

run: .venv/installed
	$(BIN)/dantian serve $(ARGS)

share: .venv/installed
	$(BIN)/dantian serve --host 0.0.0.0 $(ARGS)

play: .venv/installed
	$(BIN)/dantian play $(ARGS)

# Tests start hundreds of processes, and where Python writes no bytecode each would compile anew.
test: .venv/installed-dev $(if $(shell command -v npm),site)
	$(BIN)/python -m compileall -q src
	$(BIN)/pytest -n auto --every-rule

# Playwright 1.66 sends a command that Debian's Firefox does not know, so an earlier one drives it.
test-firefox: .venv/installed-dev
	$(BIN)/python -m pip install --quiet --upgrade --target .venv/firefox playwright==1.58.0
	PYTHONPATH=.venv/firefox DANTIAN_TEST_BROWSER=firefox $(BIN)/pytest tests/web

lint: .venv/installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

site: .venv/installed
	$(BIN)/python site/build.py

docs: .venv/installed
	$(BIN)/python docs/generate.py

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Dantian needs Python 3.11 or newer. Name one: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/python
	$(PIP) -e .
	@touch $@

.venv/installed-dev: pyproject.toml constraints.txt | $(BIN)/python
	$(PIP) -e '.[dev]'
	@touch $@ .venv/installed
