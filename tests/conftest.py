import json
import os
import shutil
from functools import cache
from pathlib import Path

import pytest
import weka
from hypothesis import settings

import whichone
from whichone.agent.demo import sample_photo
from whichone.cli.main import main

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=150, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def data():
    """The folder of public data sets that docs/credits.md describes."""
    folder = Path(os.environ.get("WHICHONE_TEST_DATA", Path(__file__).parents[2] / "shared" / "data")).absolute()
    if not folder.is_dir():
        lacking(f"the data sets in {folder}")
    return folder


@pytest.fixture(scope="session")
def coffee():
    return whichone.look(sample_photo())


@pytest.fixture
def write(tmp_path):
    """Write text, bytes or JSON to a file in a fresh folder."""

    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        text = content if isinstance(content, str | bytes) else json.dumps(content)
        path.write_bytes(text.encode() if isinstance(text, str) else text)
        return path

    return write


@pytest.fixture
def run(capsys):
    """Run the command in this process, and return its exit status, output and errors."""

    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return stop.value.code, *capsys.readouterr()

    return run


@pytest.fixture(scope="session")
def published(data):
    """A public corpus, by the name of its format. Each is read once."""
    folders = {
        "onecommon": "dialogues/onecommon",
        "pentoref": "dialogues/pentoref",
        "sorts": "dialogues/a-game-of-sorts",
        "tuna": "descriptions/tuna-furniture",
    }
    return cache(lambda name: whichone.read_corpus(data / folders[name], format=name))


@pytest.fixture(scope="session")
def j48():
    if not weka.is_installed():
        lacking("Debian's package weka")
    return weka.j48


@pytest.fixture(scope="session")
def chromium():
    return shutil.which("chromium") or lacking("Debian's package chromium")


def lacking(what):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")
