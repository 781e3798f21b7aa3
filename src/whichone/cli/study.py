from pathlib import Path
from typing import Annotated

import typer

import whichone
from whichone.cli.corpus import read
from whichone.cli.options import Columns, CorpusPath, Entities, Format, Language, ObjectsFolder
from whichone.studies.pointing.settings import SEQUENCES

app = typer.Typer(no_args_is_help=True, help="Run a paper's experiments, or measure conventions, on your own data.")

Out = Annotated[Path, typer.Option(metavar="DIR", help="Where results.csv and report.html go.")]


@app.command()
def pointing(
    objects: ObjectsFolder,
    out: Out,
    verbs: Annotated[Path | None, typer.Option(metavar="FILE", help="A table of noun, verb and lmi or count.")] = None,
    concreteness: Annotated[Path | None, typer.Option(metavar="FILE", help="A table of Word and Conc.M.")] = None,
    encoder: Annotated[str, typer.Option(metavar="resnet|siglip", help="What gives the picture vectors.")] = "resnet",
    setting: Annotated[str, typer.Option(metavar="quick|paper", help="The paper's optimiser takes hours.")] = "quick",
    seeds: Annotated[int, typer.Option(metavar="N", help="How often everything is run.")] = 3,
    sequences: Annotated[int, typer.Option(metavar="N", help="Training sequences in each data set.")] = SEQUENCES,
    overlap: Annotated[
        bool, typer.Option("--overlap", help="Also test on training pictures, as the paper does.")
    ] = False,
    word_vectors: Annotated[Path | None, typer.Option(metavar="FILE", help="Your own, as word2vec text.")] = None,
    picture_vectors: Annotated[Path | None, typer.Option(metavar="FILE", help="Likewise, by name/file.jpg.")] = None,
) -> None:
    """Boleda et al. 2016: listeners that learn to point or protest."""
    study = whichone.study_pointing(
        objects,
        out,
        verbs=verbs,
        concreteness=concreteness,
        encoder=encoder,
        setting=setting,
        seeds=seeds,
        sequences=sequences,
        overlap=overlap,
        word_vectors=word_vectors,
        picture_vectors=picture_vectors,
    )
    print(study)


@app.command()
def speaking(
    corpus: CorpusPath,
    out: Out,
    format: Format = None,
    columns: Columns = None,
    entities: Entities = None,
    language: Language = None,
    seed: Annotated[int, typer.Option(metavar="N", help="Draws the splits.")] = 0,
) -> None:
    """Viethen et al. 2011: which attributes people use when they refer to a thing again."""
    print(whichone.study_speaking(read(corpus, format, columns, entities, language), out, seed=seed))


@app.command()
def conventions(
    corpus: CorpusPath,
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where mentions.csv and report.html go.")],
    by: Annotated[
        list[str] | None, typer.Option(metavar="COLUMN", help="Split every measure by this column. May be repeated.")
    ] = None,
    format: Format = None,
    columns: Columns = None,
    entities: Entities = None,
    language: Language = None,
    seed: Annotated[int, typer.Option(metavar="N", help="Draws the shuffled pairs.")] = 0,
) -> None:
    """How the names for things shorten and settle in reference games."""
    print(whichone.study_conventions(read(corpus, format, columns, entities, language), out, by=by or (), seed=seed))
