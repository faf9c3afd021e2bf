# `make run` and `make test` set up everything they need in .venv. Each step leaves a stamp there,
# so a second run installs nothing and needs no network.

VENV := .venv
BIN := $(VENV)/bin
SYSTEM_PYTHON ?= /usr/bin/python3

# HailoRT's binding comes from apt, built for the system's Python and numpy. Where it is installed
# the venv must use that Python, see its packages, and keep to that numpy's major version.
HAILO := $(shell $(SYSTEM_PYTHON) -c 'import importlib.util as u; u.find_spec("hailo_platform").name; print("-hailo")' 2>/dev/null)
ifdef HAILO
PYTHON := $(SYSTEM_PYTHON)
VENV_FLAGS := --system-site-packages
NUMPY := $(shell $(SYSTEM_PYTHON) -c 'import numpy; print("numpy==" + numpy.__version__)' 2>/dev/null || echo 'numpy<2')
else
PYTHON ?= python3
NUMPY := numpy
endif

PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check '$(NUMPY)'
CREATED := $(VENV)/.created$(HAILO)

# $(call apt,PACKAGES,WHAT THEY ARE FOR) installs what is missing, or says what to install.
define apt
missing=$$(for package in $(1); do \
    dpkg-query -W -f='$${Status}' $$package 2>/dev/null | grep -q 'ok installed' || printf '%s ' $$package; done); \
if [ -n "$$missing" ]; then \
    if [ "$$(id -u)" = 0 ]; then sudo=; elif [ -t 0 ]; then sudo=sudo; else sudo='sudo -n'; fi; \
    echo "Installing $${missing}for $(2)"; \
    { command -v apt-get >/dev/null && { $$sudo apt-get update -qq || true; } \
        && $$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $$missing >/dev/null; } \
    || echo "Could not install $${missing}for $(2); going on without. On Debian: sudo apt install $$missing"; \
fi
endef

.PHONY: run install uninstall venv test test-all test-quick test-slow test-numpy1 test-packages \
    test-pi-wheels test-home-assistant bench lint style types format pictures trainer models parser speech-model microphone voice test-programs ollama clean

run: venv microphone voice
	@$(BIN)/lampd setup speech || echo "Going on without speech."
	@$(BIN)/lampd setup voice || echo "Going on without a voice."
	@$(BIN)/lampd setup embeddings || echo "Going on with only the commonest sentences."
	@echo "The lampd command is $(BIN)/lampd"
	@exec $(BIN)/lampd run $(ARGS)

# The systemd service. -B keeps root from leaving its own files in the checkout.
AS_ROOT = $(if $(filter 0,$(shell id -u))$(filter --dry-run,$(ARGS)),,sudo)
install: venv microphone voice
uninstall: venv
install uninstall:
	$(AS_ROOT) $(BIN)/python -B -m lampd $@ $(ARGS)

# Tests spend part of their time waiting, so there are more workers than cores. Bytecode is always
# kept, since the tests start Python many times.
WORKERS ?= $(shell cores=$$(nproc); echo $$((cores < 4 ? cores + 2 : 6)))
PYTEST := PYTHONDONTWRITEBYTECODE= PATH="$$PATH:$(abspath $(VENV))/ollama/bin" $(BIN)/pytest
IN_PARALLEL = --numprocesses $(WORKERS) --dist worksteal

# mypy uses one core, so it runs beside the tests.
test: style microphone test-programs
	@$(MAKE) --no-print-directory --jobs 2 types test-quick

test-all: test
	@$(MAKE) --no-print-directory test-slow
	@$(MAKE) --no-print-directory test-numpy1 ARGS="tests/speech/hailo/test_modes.py -k each_chip"
	@$(MAKE) --no-print-directory test-packages

test-quick: $(VENV)/.test-tools
	$(PYTEST) $(IN_PARALLEL) -m "not slow" $(ARGS)

# These keep the cores busy, and some of them have deadlines, so they run one at a time.
test-slow: $(VENV)/.test-tools $(VENV)/.torch microphone test-programs ollama
	$(PYTEST) -m slow $(ARGS)

bench: venv
	$(BIN)/lampd bench $(ARGS)

# HailoRT holds Bookworm at numpy 1.24, which has no wheel past Python 3.11. It goes in a folder of
# its own, which hides the venv's numpy from the tests and from the processes that they start.
OLD_NUMPY := $(abspath $(VENV))/numpy1
test-numpy1: $(VENV)/.test-tools
	@[ -d $(OLD_NUMPY) ] || $(BIN)/python -m pip install --quiet --disable-pip-version-check --no-deps \
	    --target $(OLD_NUMPY) 'numpy==1.24.2; python_version < "3.12"' 'numpy<2; python_version >= "3.12"'
	PYTHONPATH=$(OLD_NUMPY) $(PYTEST) $(or $(ARGS),tests/speech/hailo)

test-packages: $(VENV)/.test-tools
	$(BIN)/pytest tests/release/test_packages.py tests/release/test_service.py $(ARGS)

test-pi-wheels: $(VENV)/.test-tools
	$(BIN)/pytest tests/release/test_pi_wheels.py $(ARGS)

# Home Assistant needs a newer Python than ours, and pins its own libraries, so it has its own folder.
HOME_ASSISTANT := $(abspath $(VENV))/home-assistant
test-home-assistant: $(VENV)/.test-tools $(VENV)/.home-assistant test-programs
	HOME_ASSISTANT_PYTHON=$(HOME_ASSISTANT)/bin/python $(BIN)/pytest tests/release/test_home_assistant.py $(ARGS)

lint: style types

style: $(VENV)/.test-tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports --no-logo

types: $(VENV)/.test-tools
	$(BIN)/mypy

format: $(VENV)/.test-tools
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

# The manual's pictures of the lamp. No language model is asked, so they come out the same each time.
DRAW = LAMPD_GENERATOR=never CLASSIFIER_MODE=heuristic $(BIN)/lampd render --at-ms 3000
pictures: venv
	$(BIN)/lampd setup embeddings
	$(DRAW) --say "campfire" --out docs/pictures/campfire.png
	$(DRAW) --say "campfire in blue" --out docs/pictures/blue-campfire.png
	$(DRAW) --say "a boat on the sea with snow" --out docs/pictures/boat.png
	$(DRAW) --say "a pumpkin with a purple ring" --out docs/pictures/pumpkin.png
	$(DRAW) --say "draw a bell" --out docs/pictures/bell.png
	$(DRAW) --say "a boat on the sea" --size 16x16 --out docs/pictures/matrix.png
	$(DRAW) --say "rainbow" --size 60 --out docs/pictures/strip.png
	$(DRAW) docs/pictures/test-pattern.json --out docs/pictures/test-pattern.png

venv: $(VENV)/.installed

trainer: venv
	@$(PIP) --editable '.[train]'

# From the shipped corpus alone: no journal of this machine adds its corrections.
models: trainer
	$(BIN)/lampd train --corpus models/corpus/intent/*.jsonl --out models/trained/intent-classifier.json $(ARGS)
	$(BIN)/lampd train --corpus models/corpus/talk/*.jsonl --out models/trained/talk-classifier.json $(ARGS)
	@$(MAKE) --no-print-directory parser ARGS=

# PyTorch goes in a folder of its own, since CTranslate2 would load it into the daemon if it could.
TORCH := $(abspath $(VENV))/torch
parser: $(VENV)/.torch
	PYTHONPATH=$(TORCH) $(BIN)/python -m lampd.training.parser $(ARGS)

# glibc is told to keep freed memory, since fresh pages would cost a tenth of the time.
speech-model: $(VENV)/.torch $(VENV)/.voices
	MALLOC_ARENA_MAX=1 MALLOC_MMAP_MAX_=0 MALLOC_TRIM_THRESHOLD_=4000000000 OMP_NUM_THREADS=1 \
	    PYTHONPATH=$(TORCH) $(BIN)/python -m lampd.training.speech $(ARGS)

# Looked at on every run, so that PortAudio installed by hand is picked up.
microphone: $(VENV)/.portaudio venv
	@$(BIN)/python -c 'import pyaudio' >/dev/null 2>&1 || { \
	    echo '#include <portaudio.h>' | $(CC) $(CPPFLAGS) $(CFLAGS) -E - >/dev/null 2>&1 \
	    && $(PIP) --retries 0 --timeout 15 --editable '.[mic]'; } \
	|| echo "Going on without a microphone. To add it: sudo apt install portaudio19-dev python3-dev gcc"

# Piper is GPL-3.0. `make run VOICE=` leaves it out.
VOICE ?= piper
voice: venv
	@[ -z "$(VOICE)" ] || $(BIN)/python -c 'import importlib.util as u; u.find_spec("piper").name' 2>/dev/null \
	    || $(PIP) --retries 0 --timeout 15 --editable '.[voice]' || echo "Going on without Piper."

clean:
	rm -rf $(VENV) .mypy_cache .ruff_cache .pytest_cache .import_linter_cache .hypothesis

$(CREATED):
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' \
	    || { echo "lampd needs Python 3.11 or later. Name one: make run PYTHON=python3.13"; exit 1; }
	@$(PYTHON) -c 'import ensurepip' 2>/dev/null || { $(call apt,python3-venv,the virtual environment); }
	$(PYTHON) -m venv --clear $(VENV_FLAGS) $(VENV)
	@touch $@

$(VENV)/.installed: pyproject.toml $(CREATED)
	@echo "Installing lampd and its libraries. The first time, this takes a few minutes."
	@$(PIP) --editable .
	@touch $@

$(VENV)/.torch: $(VENV)/.installed
	@echo "Installing PyTorch, for training only."
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check --upgrade --target $(TORCH) \
	    "$$($(BIN)/python -c 'import tomllib; print(*tomllib.load(open("pyproject.toml", "rb"))["project"]["optional-dependencies"]["tune"])')"
	@touch $@

$(VENV)/.home-assistant: $(CREATED)
	@echo "Installing Home Assistant, for one test only."
	@python3.14 -m venv --clear $(HOME_ASSISTANT) 2>/dev/null \
	    || micromamba create --yes --quiet --prefix $(HOME_ASSISTANT) -c conda-forge python=3.14 pip >/dev/null \
	    || { echo "Home Assistant needs Python 3.14. Install it, or micromamba."; exit 1; }
	@$(HOME_ASSISTANT)/bin/python -m pip install --quiet --disable-pip-version-check --no-compile \
	    homeassistant==2026.12.4 paho-mqtt==2.1.0 aiohasupervisor==0.11.0
	@touch $@

$(VENV)/.voices: $(VENV)/.installed
	@$(call apt,flite festival festvox-us-slt-hts festvox-kallpc16k espeak-ng wordnet-base,the voices that Whisper is tuned on)
	@$(PIP) --editable '.[voices]'
	@touch $@

$(VENV)/.portaudio: $(CREATED)
	@$(call apt,portaudio19-dev python3-dev gcc,the microphone)
	@touch $@

$(VENV)/.test-tools: $(VENV)/.installed
	@echo "Installing the test tools."
	@$(PIP) --editable '.[test]'
	@touch $@

test-programs: $(CREATED)
	@$(call apt,mosquitto nginx-light systemd flite wordnet-base,the tests of MQTT and proxies and of the unit file and the speech recipe)
	@command -v chromium >/dev/null || { $(call apt,chromium,the tests of the page); }

ollama: $(CREATED)
	@command -v ollama >/dev/null || [ -x $(VENV)/ollama/bin/ollama ] \
	    || micromamba create --yes --quiet --prefix $(abspath $(VENV))/ollama -c conda-forge 'ollama=*=cpu*' >/dev/null \
	    || echo "No Ollama, so its tests are skipped. Install it (https://ollama.com/download) or micromamba."
