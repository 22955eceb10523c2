PYTHON ?= python3
BIN := .venv/bin
# Not empty if PYTHON was named, and .venv was made with another.
WHICH := -c 'import sys; print(sys.base_prefix, sys.version)' 2>/dev/null
OTHER_PYTHON := $(if $(filter-out file,$(origin PYTHON)),$(shell \
	test "$$($(PYTHON) $(WHICH))" = "$$($(BIN)/python $(WHICH))" || echo yes))
INSTALL := $(BIN)/python -m pip install --quiet --no-compile --disable-pip-version-check --constraint constraints.txt --editable

.PHONY: first-run torch-supported setup test lint

# Score quick baselines on the five-novel sample and on metonymy, and write a page.
first-run: .venv/pipeline
	@$(BIN)/aficionados demo

# All that `dvc repro` needs. A .venv that is broken, or of another Python, is made anew.
.venv/pipeline: pyproject.toml constraints.txt $(if $(OTHER_PYTHON),FORCE)
	@{ test -z "$(OTHER_PYTHON)" -a -x $(BIN)/pip && $(BIN)/python .ci/supported.py; } 2>/dev/null \
		|| { $(PYTHON) .ci/supported.py && $(PYTHON) -m venv --clear .venv; }
	@echo 'Installing into .venv.'
	@$(INSTALL) '.[build,vectors,analysis]'
	@touch $@

# And PyTorch, the OpenAI client, Dask, Stanza, the other harnesses and the tools for development.
.venv/everything: .venv/pipeline
	$(INSTALL) '.[baselines,api,dask,stanza,mteb,lm-eval,dev]'
	@touch $@

torch-supported:
	@$(if $(and $(wildcard .venv/pipeline),$(if $(OTHER_PYTHON),,same)),$(BIN)/python,$(PYTHON)) .ci/supported.py torch

setup: torch-supported .venv/everything

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Two processes of one thread each. A file's tests stay together, since they share slow fixtures.
# Many tests start a process, which is twice as quick if Python may keep its bytecode.
test: lint
	PYTHONDONTWRITEBYTECODE= OMP_NUM_THREADS=1 $(BIN)/python -m pytest --numprocesses 2 --dist loadfile

FORCE:
