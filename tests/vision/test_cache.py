import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from whichone import ModelError
from whichone.agent.demo import sample_photo
from whichone.vision.cache import built_once


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("WHICHONE_CACHE", str(tmp_path / "cache"))


def test_a_killed_build_leaves_nothing_that_the_next_one_trusts():
    program = """if True:
        import os
        from whichone.vision.cache import built_once
        built_once("model", lambda folder: ((folder / "half").touch(), os._exit(9)))
    """
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 9
    folder = built_once("model", lambda folder: (folder / "whole").touch())
    assert [file.name for file in folder.iterdir()] == ["whole"]


def test_of_two_builds_at_once_one_waits_for_the_other():
    builds = []

    def build(folder):
        builds.append(folder)
        time.sleep(0.2)
        (folder / "whole").touch()

    with ThreadPoolExecutor() as pool:
        assert all(pool.map(lambda _: (built_once("model", build) / "whole").exists(), range(2)))
    assert len(builds) == 1


def test_a_cache_that_cannot_be_written_says_how_to_move_it(tmp_path):
    (tmp_path / "cache").touch()
    with pytest.raises(ModelError, match="WHICHONE_CACHE"):
        built_once("model", print)


def test_offline_with_no_cache_says_what_to_do(tmp_path):
    offline = os.environ | {"HF_HUB_OFFLINE": "1", "HF_HUB_CACHE": str(tmp_path / "hub")}
    command = [sys.executable, "-m", "whichone", "point", "the cup", sample_photo()]
    done = subprocess.run(command, env=offline, capture_output=True, text=True, check=False)
    assert done.returncode == 2
    assert "Connect and run `whichone fetch` once" in done.stderr and "Traceback" not in done.stderr
