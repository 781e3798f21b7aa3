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
PERCENTAGE_OR_BOX = re.compile(r"\d+%|\[[\d.]+(?:, [\d.]+){3}\]")
TOLERANCE = 4  # points or pixels: the networks round differently on each kind of processor


def is_shown(printed, shown):
    """Whether the output is as the page shows it. Where the page leaves nothing out, its numbers need only be near."""
    if "..." in shown:
        return doctest.OutputChecker().check_output(shown, printed, LAX)
    same_words = PERCENTAGE_OR_BOX.sub("#", printed).split() == PERCENTAGE_OR_BOX.sub("#", shown).split()
    return same_words and measured(printed) == pytest.approx(measured(shown), abs=TOLERANCE)


def measured(text):
    return [float(number) for part in PERCENTAGE_OR_BOX.findall(text) for number in re.findall(r"[\d.]+", part)]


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
        assert is_shown(done.stdout.strip(), shown.strip()), (command, done.stdout)


@pytest.mark.parametrize(
    ("printed", "agrees"),
    [
        ("found (87%) e2 [170.9, 20, 413, 285]", True),
        ("found (70%) e2 [171.8, 19.6, 413, 284.8]", False),
        ("found (88%) e3 [171.8, 19.6, 413, 284.8]", False),
        ("found (88%) e2 [171.8, 19.6, 313, 284.8]", False),
    ],
)
def test_output_may_differ_from_a_page_only_by_rounding(printed, agrees):
    assert is_shown(printed, "found (88%) e2 [171.8, 19.6, 413, 284.8]") == agrees


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_tutorial_can_be_typed_at_a_prompt():
    """A doctest needs no empty line after an indented block, but a prompt does."""
    unended = re.findall(r"^\.\.\. {5}.*\n(?!\.\.\.)", (ROOT / "docs" / "tutorial.md").read_text(), re.M)
    assert unended == []


def test_the_architecture_names_only_files_that_exist():
    named = re.findall(r"`([\w./]+(?:\.(?:py|toml|json|txt|npz)|/))`", (ROOT / "docs" / "architecture.md").read_text())
    paths = [
        f"/{path.relative_to(ROOT).as_posix()}{'/' * path.is_dir()}"
        for folder in ("src", "training", "tests")
        for path in (ROOT / folder, *(ROOT / folder).rglob("*"))
    ]
    assert len(named) > 50
    assert [name for name in named if not any(path.endswith(f"/{name}") for path in paths)] == []


def test_every_example_is_run_by_a_page():
    """Or by a test, if it needs a server."""
    commands = [block.values[0] for block in blocks("console")]
    runs = "\n".join([*commands, *(test.read_text() for test in (ROOT / "tests").rglob("test_*.py"))])
    assert [path.name for path in (ROOT / "examples").glob("*.py") if path.name not in runs] == []
