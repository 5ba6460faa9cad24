PYTHON ?= python3
BIN := .venv/bin

.PHONY: play dev site wheel test lint format test-python test-browser bench other-browsers browser

play: site ## Serve the game
	$(BIN)/bellman play $(ARGS)

dev: .venv/.installed node_modules/.installed ## Serve the source; a reload picks up Python and levels
	npx vite $(ARGS)

site: .venv/.installed node_modules/.installed ## Build the site into src/bellman/site/
	@npx vite build --logLevel warn

wheel: .venv/.installed ## Build a wheel, with the site in it, into dist/
	$(BIN)/pip wheel --no-deps --wheel-dir dist .

test: ## Everything that CI runs. The Python tests use the time that the browser tests leave idle.
	$(MAKE) -j2 .venv/.installed-dev browser
	$(MAKE) -j3 test-browser lint test-python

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
	nice $(BIN)/pytest -n 2 -q
	nice $(BIN)/bellman check

test-browser: site browser
	npx playwright test $(ARGS)

bench: site browser ## Measure speed and memory; ARGS=--help says how to pick rows
	@node tests/benchmark/run.mjs $(ARGS)

other-browsers: site ## Play two levels in Firefox and WebKit; see docs/hosting.md
	$(BIN)/pip install --quiet selenium
	$(BIN)/python tests/other_browsers.py $(ARGS)

# The Chromium that $CHROMIUM names or that is on PATH; else Debian's, for root; else Playwright's.
browser: node_modules/.installed
	@if [ -n "$$CHROMIUM" ] || [ -f node_modules/.browser ] || \
	  command -v chromium-headless-shell >/dev/null || command -v chromium >/dev/null; then :; \
	elif [ "$$(id -u)" = 0 ] && grep -qsx ID=debian /etc/os-release; then \
	  apt-get update -qq && DEBIAN_FRONTEND=noninteractive \
	  apt-get install -y -qq --no-install-recommends chromium-headless-shell fonts-dejavu-core >/dev/null; \
	else npx playwright install --with-deps chromium && touch node_modules/.browser; fi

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
