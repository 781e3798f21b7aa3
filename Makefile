PYTHON ?= python3
DATA ?= ../shared/data
BIN := .venv/bin

.PHONY: demo test lint reader reader-update listener kinds goals calibrate benchmark

demo: .venv/plain
	$(BIN)/whichone demo

test: .venv/installed
	WHICHONE_TEST_DATA=$(DATA) OPENBLAS_NUM_THREADS=1 $(BIN)/pytest --numprocesses 2 --dist loadfile

lint: .venv/installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

reader: .venv/installed
	$(BIN)/python -m training.reader $(DATA)

reader-update: .venv/installed
	$(BIN)/python -m training.reader.updating $(DATA) $(NEW) $(OPTIONS)

listener: .venv/installed
	$(BIN)/python -m training.listener $(DATA)

kinds: .venv/installed
	$(BIN)/python -m training.kinds $(DATA)

goals: .venv/installed
	$(BIN)/python -m training.goals $(DATA)

calibrate: .venv/installed
	$(BIN)/python -m training.photos.captions
	$(BIN)/python -m training.photos.refining $(DATA)
	$(BIN)/python -m training.photos $(DATA)
	$(BIN)/python -m training.photos.object_parts $(DATA)
	$(BIN)/python -m training.photos.tracking $(DATA)
	$(BIN)/python -m training.clicks $(DATA)
	$(BIN)/python -m training.speaker $(DATA)
	$(BIN)/python -m training.auditing $(DATA)

benchmark: .venv/installed
	$(BIN)/python benchmarks/speed.py $(DATA)/scenes
	$(BIN)/python benchmarks/seeing.py $(DATA)/scenes
	$(BIN)/python benchmarks/stages.py $(DATA)/scenes
	$(BIN)/python benchmarks/scaling.py $(DATA)/scenes
	$(BIN)/python benchmarks/turns.py $(DATA)/scenes
	$(BIN)/python benchmarks/views.py
	$(BIN)/python -m benchmarks.recognising $(DATA)
	$(BIN)/python benchmarks/load.py
	$(BIN)/python benchmarks/rooms.py $(DATA)/rooms
	$(BIN)/python benchmarks/commands.py $(DATA)
	$(BIN)/python -m training.measuring $(DATA)
	$(BIN)/python -m training.safety
	$(BIN)/python -m benchmarks.clicking $(DATA)
	$(BIN)/python -m benchmarks.naming $(DATA)
	$(BIN)/python -m benchmarks.auditing $(DATA)
	$(BIN)/python -m benchmarks.promise $(DATA)
	$(BIN)/python -m benchmarks.promise $(DATA) 0.25
	$(BIN)/python benchmarks/conventions.py $(DATA)

.venv/plain: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --editable .
	touch $@

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --editable ".[all,dev]"
	touch .venv/plain $@
