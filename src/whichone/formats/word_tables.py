"""Tables about words: which verbs take a noun as their object, how concrete words are, and vectors."""

import re
from collections import defaultdict
from collections.abc import Container
from pathlib import Path

import numpy as np

from whichone.core.boxes import Floats
from whichone.core.errors import InputError
from whichone.formats import fields
from whichone.formats.files import naming
from whichone.formats.tables import read_rows


def read_associations(path: Path, nouns: Container[str]) -> dict[str, dict[str, float]]:
    """For each of these nouns, its verbs with their local mutual information or, without that column, their count."""
    associations: dict[str, dict[str, float]] = defaultdict(dict)
    column = None
    for row in read_rows(path, ("noun", "verb")):
        column = column or ("count" if "count" in row.cells and "lmi" not in row.cells else "lmi")
        if row.fault or fields.folded(row.cells.get("noun")) in nouns:
            with naming(row.place):
                noun, verb = (fields.folded(fields.name(row[key], key)) for key in ("noun", "verb"))
                associations[noun][verb] = fields.number(row[column], column)
    return dict(associations)


def read_concreteness(path: Path) -> dict[str, float]:
    """In the layout of Brysbaert et al. (2014): the columns Word and Conc.M, from 1 to 5."""
    ratings = {}
    for row in read_rows(path, ("word", "conc.m")):
        with naming(row.place):
            if not 1 <= (rating := fields.number(row["conc.m"], "Conc.M")) <= 5:
                raise InputError(f'"Conc.M" must be between 1 and 5, not {rating:g}')
            ratings[fields.folded(row["word"])] = rating
    return ratings


def read_vectors(path: Path, keys: Container[str]) -> dict[str, Floats]:
    """The vectors of these lower-case keys, from word2vec's text format. A key with spaces needs a tab after it.

    The file is streamed, since published ones run to gigabytes.
    """
    vectors: dict[str, Floats] = {}
    with naming(path), path.open(encoding="utf-8-sig", errors="replace") as file:
        for number, line in enumerate(file, 1):
            key, _, numbers = line.strip().partition("\t" if "\t" in line else " ")
            if (key := fields.folded(key)) in keys and key not in vectors:
                with naming(f"line {number}"):
                    vectors[key] = np.array([fields.number(cell, key) for cell in re.split(r"\s+", numbers.strip())])
                    if len(vectors[key]) != (size := len(next(iter(vectors.values())))):
                        raise InputError(f"{len(vectors[key])} numbers, where earlier lines have {size}")
    return vectors
