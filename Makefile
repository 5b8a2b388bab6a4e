PYTHON ?= python3

# An active conda environment made from environment.yml is used as it is. Otherwise, .venv.
ifneq ($(and $(CONDA_PREFIX),$(wildcard $(CONDA_PREFIX)/bin/confmat)),)
BIN := $(CONDA_PREFIX)/bin
else
BIN := .venv/bin
lab: .venv/.has-lab
test test-chinese notebooks: .venv/.has-test
test-journeys test-browser lint: .venv/.has-dev
site: .venv/.has-site
bench: .venv/.has-bench
endif

.PHONY: lab test test-chinese test-journeys test-browser test-installs test-all lint notebooks site bench
.DEFAULT_GOAL := lab

lab:
	"$(BIN)/confmat" lab $(ARGS)

test:
	"$(BIN)/python" -m pytest -n auto --maxprocesses 4 --dist loadscope $(ARGS)

test-chinese:
	"$(BIN)/python" -m pytest -m translated tests $(ARGS)

test-journeys: node_modules/axe-core
	"$(BIN)/python" -m pytest -n 2 --dist loadfile -m journey tests/browser $(ARGS)

test-browser: node_modules/axe-core
	"$(BIN)/python" -m pytest -n 2 --dist loadfile tests/browser $(ARGS)

test-installs:
	$(PYTHON) tools/installs.py $(ARGS)

test-all: lint test test-chinese test-browser test-installs

lint:
	"$(BIN)/ruff" check .
	"$(BIN)/ruff" format --check .
	"$(BIN)/mypy"
	"$(BIN)/lint-imports"

notebooks:
	"$(BIN)/python" -m tools.refresh_notebooks $(ARGS)

site:
	"$(BIN)/python" -m tools.site $(ARGS)

bench:
	"$(BIN)/python" -m tools.bench $(ARGS)

node_modules/axe-core:
	npm install --silent --no-save --no-package-lock --prefix . axe-core@4

EXTRAS_test := [test]
EXTRAS_site := [site]
EXTRAS_dev := [test,site,dev]
EXTRAS_bench := [test,site,dev,bench]

.venv/.has-%: pyproject.toml | .venv/bin/pip
	.venv/bin/python -m pip install --editable ".$(EXTRAS_$*)"
	touch $@

.venv/bin/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 13) or sys.exit("The workbook needs Python 3.13 or newer. Name one, as in: make lab PYTHON=python3.15")'
	$(PYTHON) -m venv .venv
