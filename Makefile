PYTHON ?= python3

# An active conda environment made from environment.yml is used as it is. Otherwise, .venv.
ifneq ($(and $(CONDA_PREFIX),$(wildcard $(CONDA_PREFIX)/bin/confmat)),)
BIN := $(CONDA_PREFIX)/bin
else
BIN := .venv/bin
lab notebooks: .venv/.has-lab
test: .venv/.has-test
test-browser lint: .venv/.has-dev
bench: .venv/.has-bench
endif

.PHONY: lab test test-browser lint notebooks bench
.DEFAULT_GOAL := lab

lab:
	"$(BIN)/confmat" lab $(ARGS)

test:
	"$(BIN)/python" -m pytest $(ARGS)

test-browser:
	"$(BIN)/python" -m pytest tests/browser $(ARGS)

lint:
	"$(BIN)/ruff" check .
	"$(BIN)/ruff" format --check .
	"$(BIN)/mypy"
	"$(BIN)/lint-imports"

notebooks:
	"$(BIN)/python" tools/refresh_notebooks.py $(ARGS)

bench:
	"$(BIN)/python" -m tools.bench $(ARGS)

EXTRAS_test := [test]
EXTRAS_dev := [test,dev]
EXTRAS_bench := [test,dev,bench]

.venv/.has-%: pyproject.toml | .venv/bin/pip
	.venv/bin/python -m pip install --editable ".$(EXTRAS_$*)"
	touch $@

.venv/bin/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("The workbook needs Python 3.11 or newer. Name one, as in: make lab PYTHON=python3.12")'
	$(PYTHON) -m venv .venv
