PYTHON ?= python3
BIN := .venv/bin
SUDO := $(shell [ "$$(id -u)" = 0 ] || echo sudo)

.PHONY: play dev site wheel test lint format test-python test-browser bench other-browsers browser
.NOTPARALLEL:

play: site ## Serve the game
	$(BIN)/bellman play $(ARGS)

dev: .venv/.installed node_modules/.installed ## Serve the source; a reload picks up Python and levels
	npx vite $(ARGS)

site: .venv/.installed node_modules/.installed ## Build the site into src/bellman/site/
	npx vite build --logLevel warn

wheel: .venv/.installed ## Build a wheel, with the site in it, into dist/
	$(BIN)/pip wheel --no-deps --wheel-dir dist .

test: lint test-python test-browser ## Everything that CI runs

lint: .venv/.installed-dev node_modules/.installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	npx biome ci --error-on-warnings
	npx tsc

format: .venv/.installed-dev node_modules/.installed
	$(BIN)/ruff format
	$(BIN)/ruff check --fix
	npx biome check --write

test-python: .venv/.installed-dev
	$(BIN)/pytest -n 2 -q
	$(BIN)/bellman check

test-browser: site browser
	npx playwright test $(ARGS)

bench: site browser .venv/.installed-dev ## Measure speed and memory; ARGS="mirage cliff" picks rows
	node tests/benchmark/run.mjs $(ARGS)

other-browsers: site ## Play two levels in Firefox and WebKit; see docs/hosting.md
	$(BIN)/pip install --quiet selenium
	$(BIN)/python tests/other_browsers.py $(ARGS)

# The Chromium that $CHROMIUM names or that is on PATH, else Playwright's, else Debian's.
browser: node_modules/.installed
	@[ -n "$$CHROMIUM" ] || command -v chromium || [ -f node_modules/.browser ] \
	|| { npx playwright install chromium && npx playwright install-deps chromium \
	     && touch node_modules/.browser; } \
	|| { $(SUDO) apt-get update -qq && $(SUDO) apt-get install -y -qq chromium; }

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable .
	@touch $@

.venv/.installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable ".[dev]"
	@touch $@ .venv/.installed

node_modules/.installed: package.json package-lock.json
	npm install --no-save --include=dev
	@touch $@
