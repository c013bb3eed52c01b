PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
COMPILED ?= .venv-compiled

.PHONY: run test check format compiled bench load faults archive catalogues

run: $(VENV)/.installed-demo
	@$(BIN)/backseat run --or-demo

test: $(VENV)/.installed-dev
	$(BIN)/pytest --numprocesses auto --dist worksteal $(ARGS)

check: $(VENV)/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

format: $(VENV)/.installed-dev
	$(BIN)/ruff check --select I --fix .
	$(BIN)/ruff format .

# The compiled build is a copy of the source, so make it again after a change.
compiled:
	$(PYTHON) -m venv $(COMPILED)
	HATCH_BUILD_HOOK_ENABLE_MYPYC=true \
		$(COMPILED)/bin/pip install --quiet --constraint constraints.txt ".[dev]"

bench: $(VENV)/.installed-dev
	$(BIN)/python -m tests.benchmarks $(ARGS)

load: $(VENV)/.installed-dev
	$(BIN)/python -m tests.benchmarks.load $(ARGS)

faults: $(VENV)/.installed-dev
	$(BIN)/python -m tests.faults $(ARGS)

archive: $(VENV)/.installed-dev
	$(BIN)/python -m tests.golden.archive

catalogues: $(VENV)/.installed-dev
	$(BIN)/python -m tests.languages.update $(ARGS)

$(VENV)/.installed-%: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing Backseat into $(VENV) ..."
	@$(BIN)/pip install --quiet --constraint constraints.txt --editable ".[$*]"
	@touch $@

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or \
		sys.exit("Backseat needs Python 3.11 or later. Name one, as in: make PYTHON=python3.13")'
	$(PYTHON) -m venv $(VENV)
