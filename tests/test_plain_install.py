"""The commands of a plain install, run where nothing can be imported that only an extra brings."""

import json
import subprocess
import sys
import tomllib
from importlib.metadata import PackageNotFoundError, packages_distributions, requires
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[1]
EXAMPLES = ROOT / "examples"

WITHOUT_EXTRAS = """
import json, sys
sys.modules.update(dict.fromkeys(json.loads(sys.argv.pop(1))))  # None makes an import fail
from whichone.cli.main import main
main()
"""


def needed_by(name, extras=()):
    try:
        stated = [Requirement(line) for line in requires(name) or ()]
    except PackageNotFoundError:
        return []
    return [one for one in stated if not one.marker or any(one.marker.evaluate({"extra": e}) for e in ("", *extras))]


@pytest.fixture(scope="module")
def modules_of_extras():
    stated = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    plain, waiting = {"whichone"}, [Requirement(line) for line in stated]
    while waiting:
        requirement = waiting.pop()
        if (name := canonicalize_name(requirement.name)) not in plain:
            plain.add(name)
            waiting += needed_by(name, requirement.extras)
    owned = packages_distributions().items()
    hidden = [module for module, owners in owned if plain.isdisjoint(map(canonicalize_name, owners))]
    assert {"torch", "sklearn", "fastapi"} <= set(hidden)
    return [module for module in hidden if module not in sys.stdlib_module_names]


@pytest.mark.parametrize(
    "arguments",
    [
        pytest.param(["demo"], marks=pytest.mark.models),
        ["command", "put the red cup on the counter", EXAMPLES / "room.json", "--draw", "order.png"],
        ["evaluate", EXAMPLES / "cases.csv", "--report", "report.html", "--out", "rows.csv"],
        ["study", "conventions", EXAMPLES / "games.csv", "--out", "results"],
    ],
    ids=lambda arguments: arguments[0],
)
def test_it_needs_no_extra(arguments, modules_of_extras, tmp_path):
    program = [sys.executable, "-c", WITHOUT_EXTRAS, json.dumps(modules_of_extras), *map(str, arguments)]
    done = subprocess.run(program, capture_output=True, text=True, cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    assert any(tmp_path.iterdir())
