# The first Python on the PATH that is new enough. Choose another with: make run PYTHON=...
PYTHON ?= $(shell for name in python3 python3.14 python3.13 python3.12 python3.11 python; do \
	$$name -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && echo $$name && break; done)
BIN := .venv/bin
TORCH := $(shell grep '^torch==' requirements.txt)
# Where Linux with no NVIDIA card gets torch. If it is empty, pip's usual sources are used.
CPU_INDEX ?= https://download.pytorch.org/whl/cpu

.PHONY: run quick test lint gpu

run: .venv/installed
	$(BIN)/srdemo app $(ARGS)

quick: .venv/installed-dev
	$(BIN)/pytest --quick $(ARGS)

test: .venv/installed-dev
	$(BIN)/pytest $(ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# A Python that has the packages already is used as it is, so that no network is needed.
gpu:
	@python=$(PYTHON); [ ! -e .venv/installed-dev ] || python=$(BIN)/python; \
	$$python -c 'import hypothesis, peft, pytest, srdemo.cli.train' 2>/dev/null || \
		{ $(MAKE) .venv/installed-dev && python=$(BIN)/python; } && \
	$$python -c 'import sys, torch; sys.exit(None if torch.accelerator.is_available() else "torch finds no GPU.")' && \
	$$python -m pytest tests/gpu && \
	$$python -m benchmarks.speed --device $$($$python -c 'import torch; print(torch.accelerator.current_accelerator().type)') $(ARGS)

$(BIN)/pip:
	@test -n "$(PYTHON)" || { echo "srdemo needs Python 3.11 or later."; exit 1; }
	$(PYTHON) -m venv .venv

# PyPI's torch for Linux brings CUDA. Only torch itself is taken from the other index (--no-deps),
# as an older pip rejects that index's copies of its dependencies.
.venv/torch-chosen: requirements.txt | $(BIN)/pip
	@if [ "$$(uname)" != Linux ]; then \
		echo "Downloading the packages: about 260 MB."; \
	elif nvidia-smi -L >/dev/null 2>&1; then \
		echo "Found an NVIDIA card. Downloading the packages with CUDA: about 2.9 GB."; \
	elif [ -z "$(CPU_INDEX)" ]; then \
		echo "Downloading the packages from pip's usual sources: about 2.9 GB if torch has CUDA there."; \
	else \
		echo "Found no NVIDIA card. Downloading the packages with torch's CPU build: about 360 MB."; \
		$(BIN)/pip install --no-deps --retries 2 --index-url $(CPU_INDEX) $(TORCH) || \
		echo "The CPU build could not be had. Downloading torch with CUDA: about 2.9 GB in all. Ctrl+C stops."; \
	fi
	@echo "On first use, the base model adds 560 MB."
	@touch $@

.venv/installed: requirements.txt pyproject.toml | .venv/torch-chosen
	$(BIN)/pip install -r requirements.txt
	@touch $@

.venv/installed-dev: requirements-dev.txt requirements.txt pyproject.toml | .venv/torch-chosen
	$(BIN)/pip install -r requirements-dev.txt
	@touch $@ .venv/installed
