# The first Python on the PATH that is new enough. Choose another with: make run PYTHON=...
PYTHON ?= $(shell for name in python3 python3.14 python3.13 python3.12 python3.11 python; do \
	$$name -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && echo $$name && break; done)
BIN := .venv/bin

.PHONY: run test lint gpu

run: .venv/installed
	$(BIN)/srdemo app $(ARGS)

test: .venv/installed-dev
	$(BIN)/pytest $(ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

gpu: .venv/installed-dev
	$(BIN)/python -c 'import sys, torch; sys.exit(None if torch.accelerator.is_available() else "torch finds no GPU.")'
	$(BIN)/pytest tests/bart tests/realize
	$(BIN)/python -m benchmarks.speed $(ARGS)

$(BIN)/pip:
	@test -n "$(PYTHON)" || { echo "srdemo needs Python 3.11 or later."; exit 1; }
	$(PYTHON) -m venv .venv

.venv/installed: requirements.txt pyproject.toml | $(BIN)/pip
	$(BIN)/pip install -r requirements.txt
	@touch $@

.venv/installed-dev: requirements-dev.txt requirements.txt pyproject.toml | $(BIN)/pip
	$(BIN)/pip install -r requirements-dev.txt
	@touch $@ .venv/installed
