# `make help` lists the targets.
.DELETE_ON_ERROR:
.SUFFIXES:
.PHONY: all articles figures book explore test lint bench run lab lock clean help FORCE

PYTHON ?= python3

# Notebooks run on every core, unless -j says otherwise. Other goals, as in `clean all`, keep order.
ifeq ($(filter-out all figures articles,$(MAKECMDGOALS)),)
MAKEFLAGS += -j$(shell nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)
endif

# An active conda environment is used if it came from environment.yml, under whatever name.
ifneq ($(and $(CONDA_PREFIX),$(wildcard $(CONDA_PREFIX)/bin/tabletop-odds)),)
BIN := $(CONDA_PREFIX)/bin
ENV := $(BIN)/tabletop-odds
else
BIN := .venv/bin
ENV := .venv/installed
endif
export PYTHONPATH := $(CURDIR)/analysis
# One thread each: make supplies the parallelism, and sums then add up in one order.
export OPENBLAS_NUM_THREADS := 1

APP := analysis/tabletop_tools/app
NOTEBOOKS := $(basename $(notdir $(wildcard notebooks/*.ipynb)))
ARTICLES := lnoe_fights dnd_duel dungeon_levels
DICTIONARY := data/results/datapackage.json
CARDS := figures/cards/lnoe.pdf figures/cards/dnd.pdf figures/cards/dungeon.pdf
STAMPS := build/stamps
STEP := $(BIN)/python -m tabletop_tools.app.build

# The atlas takes longest, so it starts first. The board games run while it compiles the simulator.
FIRST := $(filter dnd_atlas,$(NOTEBOOKS)) $(filter-out dnd_%,$(NOTEBOOKS))

all: figures data/results/claims.csv $(DICTIONARY) ## Regenerate whatever is stale (default)

articles: data/results/claims.csv ## Run the three articles' notebooks, and write the ledger of their claims

figures: $(FIRST:%=$(STAMPS)/%) $(NOTEBOOKS:%=$(STAMPS)/%) $(CARDS) ## Redraw every stale figure and card, by running its notebook

.venv/installed: requirements.lock pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or newer is needed: make PYTHON=/path/to/it")'
	test -x .venv/bin/pip || $(PYTHON) -m venv .venv
	.venv/bin/pip install --quiet --requirement requirements.lock
	.venv/bin/pip install --quiet --no-deps --editable .
	touch $@

# A notebook is its own output, so a stamp stands for its last good run and lists what that made.
# The run is stale if an input is newer, or if a listed file is gone or has been touched since.
game = $(firstword $(subst _, ,$1))
GAMES := $(sort $(foreach name,$(NOTEBOOKS),$(call game,$(name))))
FILES := $(shell find analysis data/games data/published -name '.*' -prune \
	-o -name __pycache__ -prune -o -type f -print 2>/dev/null)
files_of = analysis/tabletop_odds/$1/% analysis/tabletop_tools/$1/% data/games/$1/% data/published/$1%
unused_by = $(foreach other,$(filter-out $1,$(GAMES)),$(call files_of,$(other))) \
	$(APP)/book/% $(APP)/explore/% $(APP)/command.py
inputs = $(filter-out $(call unused_by,$1),$(FILES))
damaged = $(shell test ! -f $1 || find $$(cat $1) -newer $1 2>&1)

exists = test -f "$@" || { echo "There is no $@. That notebook makes:" $$(ls $(@D)) >&2; exit 2; }

define notebook_rules
$(STAMPS)/$1: notebooks/$1.ipynb $(call inputs,$(call game,$1)) $(ENV) $(if $(call damaged,$(STAMPS)/$1),FORCE)
	$(STEP) notebook $1
.PHONY: $1
$1: $(STAMPS)/$1
figures/$1/%: $(STAMPS)/$1 ; @$$(exists)
data/results/$1/%: $(STAMPS)/$1 ; @$$(exists)
endef
$(foreach name,$(NOTEBOOKS),$(eval $(call notebook_rules,$(name))))

data/results/claims.csv: $(ARTICLES:%=$(STAMPS)/%)
	$(STEP) ledger

$(DICTIONARY): data/dictionary.yaml data/results/claims.csv $(NOTEBOOKS:%=$(STAMPS)/%)
	$(STEP) dictionary

$(foreach name,$(NOTEBOOKS),$(eval figures/cards/$(call game,$(name)).pdf: $(STAMPS)/$(name)))
figures/cards/%.pdf:
	$(STEP) card $*

# The book shows the notebooks as last executed, so a fresh clone need not run them first.
book: $(ENV) $(if $(wildcard $(DICTIONARY)),,all) ## Build the static site in build/book/
	$(BIN)/python -m tabletop_tools.app.book build/book

explore: $(ENV) ## Play with the odds in a browser, for you alone
	JUPYTER_PATH="$(CURDIR)/explore" $(BIN)/python -m tabletop_tools.app.explore explore/controls.ipynb $(ARGS)

test: $(ENV) ## Run the tests
	@$(BIN)/python -m compileall -q analysis
	$(BIN)/python -m pytest --numprocesses auto --dist worksteal

lint: $(ENV) ## Run ruff on all code, and strict mypy and import-linter on the packages
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache --no-logo

run: $(ENV) ## Your own run: make run NOTEBOOK=name [PARAMS=file.yaml] [OUT=folder] [ARGS="-p name value"]
	@test -n "$(NOTEBOOK)" || { echo "Say which: make run NOTEBOOK=name, one of $(NOTEBOOKS)" >&2; exit 2; }
	@$(BIN)/tabletop-odds run "$(NOTEBOOK)" $(if $(PARAMS),-f "$(PARAMS)") $(if $(OUT),--out "$(OUT)") $(ARGS)

bench: $(ENV) ## Time the solvers beside icepool and a numpy simulation
	$(BIN)/python benchmarks/run.py

lab: $(ENV) ## Open the notebooks in JupyterLab
	$(BIN)/jupyter lab

lock: ## Pin requirements.lock from pyproject.toml (needs uv)
	uv pip compile --quiet --universal --python-version 3.11 --all-extras --no-annotate \
		--custom-compile-command "make lock" pyproject.toml --output-file requirements.lock

clean: ## Remove what `make` regenerates; notebooks, inputs, runs/ and .venv/ stay
	rm -rf build
	rm -f data/results/claims.csv $(DICTIONARY) $(CARDS) $(foreach name,$(NOTEBOOKS),data/results/$(name)/*.csv figures/$(name)/*.png figures/$(name)/*.svg)

help: ## Show this list
	@sed -n 's/^\([a-z]*\):.*## /\1:/p' Makefile | awk '{ n = index($$0, ":"); printf "make %-8s %s\n", substr($$0, 1, n - 1), substr($$0, n + 1) }'
	@echo "make NAME      Run one notebook if it is stale: $(NOTEBOOKS)"
