import argparse
from pathlib import Path
from typing import Any

import numpy as np

from training.photos.remembering import VECTORS
from training.words.headwords import dictionary_table
from training.words.meronyms import meronyms_table
from training.words.vectors import associations_table
from training.words.wordnet import read_wordnet
from whichone.formats.files import replacing, write_text
from whichone.language.english.tables import FOLDER


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.words", description="Derive the word tables.")
    parser.add_argument("--wordnet", type=Path, default=Path("/usr/share/wordnet"), help="WordNet 3.0's dict folder")
    parser.add_argument("--vectors", type=Path, default=VECTORS, help="where model outputs are kept")
    arguments = parser.parse_args()

    wordnet = read_wordnet(arguments.wordnet)
    write_text(FOLDER / "WORDNET-LICENSE.txt", wordnet.licence)
    _write(FOLDER / "dictionary.npz", dictionary_table(wordnet))
    _write(FOLDER / "meronyms.npz", meronyms_table(wordnet))
    _write(FOLDER / "associations.npz", associations_table(wordnet, arguments.vectors))


def _write(path: Path, arrays: dict[str, Any]) -> None:
    with replacing(path) as draft:
        np.savez_compressed(draft, **arrays)
    print(f"Wrote {path} ({path.stat().st_size / 1e6:.1f} MB).")


if __name__ == "__main__":
    main()
