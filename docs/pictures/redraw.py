"""Run the tutorial, and keep small copies of the pictures that it draws. usage: python docs/pictures/redraw.py"""

import doctest
import re
import shutil
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

HERE = Path(__file__).resolve().parent
LARGEST = 720, 720


def redraw() -> None:
    page = (HERE.parent / "tutorial.md").read_text()
    with TemporaryDirectory() as folder, chdir(folder):
        shutil.copytree(HERE.parents[1] / "examples", "examples")
        code = "\n".join(re.findall(r"^```pycon\n(.*?)^```", page, re.M | re.S))
        exec(doctest.script_from_examples(code), {})
        for name in re.findall(r"\]\(pictures/(.+?)\)", page):
            with Image.open(name) as picture:
                picture.thumbnail(LARGEST, Image.Resampling.LANCZOS, reducing_gap=None)
                picture.save(HERE / name, quality=82, subsampling=0, optimize=True)


if __name__ == "__main__":
    redraw()
