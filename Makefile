PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
READY := $(VENV)/.installed
OLD_DUCKDB := $(VENV)/duckdb-1.2 $(VENV)/duckdb-1.4

# Without cached bytecode, each process that a test starts compiles the package again.
unexport PYTHONDONTWRITEBYTECODE

# Planning a query allocates millions of small objects. Where mimalloc is installed, the tests take about a tenth less time.
MIMALLOC := $(firstword $(wildcard /usr/lib/*/libmimalloc.so.? /usr/lib64/libmimalloc.so.?))
PYTEST := $(if $(MIMALLOC),LD_PRELOAD=$(MIMALLOC) MIMALLOC_LARGE_OS_PAGES=1) $(BIN)/python -m pytest -n auto --dist worksteal

.PHONY: setup test test-fast test-spark test-browser fuzz docs snapshot lint format demo bench wheel-check lock clean

setup: $(READY)

$(READY): pyproject.toml requirements-dev.lock
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --requirement requirements-dev.lock
	$(BIN)/python -m pip install --quiet --no-deps --editable .
	touch $@

# Older DuckDBs and SQLAlchemy beside the current one, for the tests of what BI tools can read.
$(VENV)/duckdb-%: tests/duckdb-%.lock | $(READY)
	rm -rf $@
	$(BIN)/python -m pip install --quiet --no-deps --target $@ --requirement $<

$(VENV)/.spark: tests/spark.lock | $(READY)
	$(BIN)/python -m pip install --quiet --requirement $<
	touch $@

# The extra `bench`: rapidyaml, the floor that the sync is measured against.
$(VENV)/.bench: $(READY)
	$(BIN)/python -m pip install --quiet --editable ".[bench]"
	touch $@

$(VENV)/.browser: tests/browser.lock | $(READY)
	$(BIN)/python -m pip install --quiet --requirement $<
	touch $@

test: $(READY) $(OLD_DUCKDB)
	$(PYTEST) $(ARGS)

test-fast: $(READY)
	$(PYTEST) -m "not slow and not spark and not browser" $(ARGS)

test-spark: $(VENV)/.spark
	$(BIN)/python -m pytest -m spark $(ARGS)

test-browser: $(VENV)/.browser
	$(BIN)/python -m pytest -m browser tests/explorer $(ARGS)

fuzz: $(READY)
	HYPOTHESIS_PROFILE=long $(BIN)/python -m pytest -m hypothesis $(ARGS)

docs: $(READY)
	$(BIN)/python -m warehouse.cli.reference

snapshot: $(READY)
	$(BIN)/python -m tests.test_contract

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

format: $(READY)
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .

demo: $(READY)
	PATH="$(CURDIR)/$(BIN):$$PATH" sh examples/demo.sh build/demo

bench: $(VENV)/.browser $(VENV)/.bench
	$(BIN)/python -m benchmarks $(ARGS)

wheel-check: $(READY)
	sh .ci/check-install $(BIN)/python

# The lock stays at typer 0.28: 0.29 imports pydantic, which adds 0.1 s to every command.
lock:
	rm -rf build/lock
	$(PYTHON) -m venv build/lock
	build/lock/bin/python -m pip install --quiet --editable ".[dev]" "typer<0.29"
	build/lock/bin/python -m pip freeze --exclude-editable > requirements-dev.lock

clean:
	rm -rf $(VENV) build dist *.egg-info
