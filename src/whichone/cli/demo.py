from pathlib import Path
from typing import Annotated

import typer

import whichone
from whichone.cli.text_results import answer_lines


def demo(
    draw: Annotated[Path, typer.Option(metavar="FILE", help="Where the picture goes.")] = Path("whichone-demo.png"),
) -> None:
    """Answer three phrases about a sample photo. The first run also fetches and prepares the models."""
    for answer in whichone.demo(draw):
        print(f'"{answer.phrase}"\n{answer_lines(answer)}\n')
    print(f"The picture is in {draw}.")
