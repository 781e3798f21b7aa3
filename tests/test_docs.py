"""Run the manual. A `pycon` block is a doctest; in a `console` block, what follows a command is its output."""

import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from whichone.agent.demo import sample_photo

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
LAX = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def blocks(language):
    for page in PAGES:
        if found := re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.M | re.S):
            yield pytest.param("\n".join(found), id=page.name)


@pytest.fixture
def readers_folder(tmp_path, monkeypatch):
    """The checkout's examples, a photo of a cup and a spoon, and three pictures of each."""
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    photo = Image.open(sample_photo())
    photo.save(tmp_path / "desk.jpg", quality=95)
    for name, (left, top, right, bottom) in {"blicket": (170, 20, 410, 300), "dax": (330, 190, 420, 330)}.items():
        (folder := tmp_path / "things" / name).mkdir(parents=True)
        for margin in (0, 5, 10):
            photo.crop((left - margin, top - margin, right + margin, bottom + margin)).save(folder / f"{margin}.png")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")


@pytest.mark.models
@pytest.mark.parametrize("text", list(blocks("pycon")))
def test_python_examples_give_what_they_show(text, readers_folder):
    example = doctest.DocTestParser().get_doctest(text, {}, "the page", None, 0)
    failed, attempted = doctest.DocTestRunner(optionflags=LAX, verbose=False).run(example)
    assert attempted and not failed


@pytest.mark.models
@pytest.mark.parametrize("text", list(blocks("console")))
def test_commands_print_what_they_show(text, readers_folder):
    for example in re.split(r"^\$ ", text, flags=re.M)[1:]:
        command, _, shown = example.replace("\\\n", "").partition("\n")
        done = subprocess.run(command, shell=True, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        assert doctest.OutputChecker().check_output(shown.strip(), done.stdout.strip(), LAX), (command, done.stdout)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_every_example_is_run_by_a_page():
    commands = "\n".join(block.values[0] for block in blocks("console"))
    assert [path.name for path in (ROOT / "examples").glob("*.py") if f"examples/{path.name}" not in commands] == []
