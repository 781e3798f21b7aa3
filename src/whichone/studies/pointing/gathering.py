"""From the user's files to the material of a study."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from whichone.core.boxes import Floats
from whichone.core.errors import InputError
from whichone.formats.picture_folders import list_objects, with_enough
from whichone.formats.word_tables import read_associations, read_concreteness, read_vectors
from whichone.studies.pointing import encoders
from whichone.studies.pointing.attributes import MOST_CONCRETE, Attributes, table_keys
from whichone.studies.pointing.baselines import lax_matches
from whichone.studies.pointing.material import Material

FEWEST_NAMES = 2
FEWEST_PICTURES = 5  # three to train on, one for validation and one for the test


def gather(
    folder: Path,
    verb_tables: tuple[Path, Path] | None,
    encoder: str,
    word_vectors: Path | None,
    picture_vectors: Path | None,
) -> Material:
    objects = with_enough(list_objects(folder), folder, FEWEST_NAMES, FEWEST_PICTURES)
    if verb_tables:  # before any picture is encoded, so that a bad table is reported at once
        associations = read_associations(verb_tables[0], {key for name in objects for key in table_keys(name)})
        concreteness = read_concreteness(verb_tables[1])
        _attributes(list(objects), associations, concreteness, verb_tables[0])
    by_cnn = encoders.picture_vectors([path for paths in objects.values() for path in paths], "resnet")
    readable = {name: [path for path in paths if path in by_cnn] for name, paths in objects.items()}
    objects = with_enough(readable, folder, FEWEST_NAMES, FEWEST_PICTURES)
    names, paths = list(objects), [path for paths in objects.values() for path in paths]
    rows = {path: row for row, path in enumerate(paths)}
    cnn_vectors = np.array([by_cnn[path] for path in paths])
    if picture_vectors:
        vectors = _given_pictures(picture_vectors, [path.relative_to(folder).as_posix() for path in paths])
    else:
        vectors = cnn_vectors if encoder == "resnet" else np.array([*encoders.picture_vectors(paths, encoder).values()])
    attributes = _attributes(names, associations, concreteness, verb_tables[0]) if verb_tables else None
    words = [*names, *(attributes.verbs if attributes else ())]
    meanings = _given_words(word_vectors, words) if word_vectors else encoders.word_vectors(words)
    return Material(
        names,
        paths,
        {number: [rows[path] for path in objects[name]] for number, name in enumerate(names)},
        vectors,
        meanings[: len(names)],
        dict(enumerate(encoders.cnn_labels(cnn_vectors).tolist())),
        lax_matches(names, encoders.cnn_classes()),
        attributes,
        meanings[len(names) :] if attributes else None,
    )


def _attributes(
    names: Sequence[str], associations: Mapping[str, Mapping[str, float]], concreteness: Mapping[str, float], file: Path
) -> Attributes:
    attributes = Attributes(names, associations, concreteness)
    if not attributes.of:
        listed = sum(any(key in associations for key in table_keys(name)) for name in names)
        raise InputError(
            f"{file}: too few verbs. Object+Attribute needs at least three names that share three verbs with a "
            f"concreteness of at most {MOST_CONCRETE}; the table lists {listed} of the {len(names)} names, with "
            f"{len(attributes.verbs)} such verbs in all. Without a verb table the other experiment runs alone."
        )
    return attributes


def _given_pictures(file: Path, keys: Sequence[str]) -> Floats:
    vectors = read_vectors(file, {key.lower() for key in keys})
    if absent := [key for key in keys if key.lower() not in vectors]:
        raise InputError(f'{file}: no vector for {len(absent):,} of the pictures, the first being "{absent[0]}"')
    return np.array([vectors[key.lower()] for key in keys])


def _given_words(file: Path, words: Sequence[str]) -> Floats:
    """A name that the file lacks gets the mean of those of its words that it has."""
    vectors = read_vectors(file, {key for word in words for key in (*table_keys(word), *word.split())})

    def vectors_of(word: str) -> list[Floats]:
        for spelling in (word, word.replace(" ", "_")):
            if spelling in vectors:
                return [vectors[spelling]]
        return [vectors[part] for part in word.split() if part in vectors]

    found = [vectors_of(word) for word in words]
    if absent := [word for word, parts in zip(words, found, strict=True) if not parts]:
        raise InputError(f"{file}: no vector for {len(absent):,} of the words: {', '.join(absent[:10])}")
    return np.array([np.mean(parts, axis=0) for parts in found])
