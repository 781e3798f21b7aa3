"""The tiers of an ELAN or Praat file, as spans of time with text."""

from pathlib import Path
from typing import NamedTuple

from whichone.core.errors import InputError
from whichone.formats.extras import needing
from whichone.formats.files import naming, read_text, read_xml


class Span(NamedTuple):
    start: float  # ms
    end: float
    text: str


Tiers = dict[str, list[Span]]  # each in order of time, without its blank spans


def elan_tiers(file: Path) -> Tiers:
    with needing("studies"):
        from pympi.Elan import Eaf

    if read_xml(file).tag != "ANNOTATION_DOCUMENT":
        raise InputError(f"{file}: this is not an ELAN file")
    with naming(file):
        try:
            document, time = Eaf(str(file), suppress_version_warning=True), 0
            for slot, stated in document.timeslots.items():  # a subdivision's inner slots have no time of their own
                document.timeslots[slot] = time = time if stated is None else stated
            return {name: _spans(document.get_annotation_data_for_tier(name), 1) for name in document.get_tier_names()}
        except (KeyError, ValueError, TypeError, IndexError, RecursionError) as error:
            raise InputError(f"this ELAN file is damaged ({type(error).__name__}: {error})") from error


def textgrid_tiers(file: Path) -> Tiers:
    with needing("studies"):
        from praatio.utilities import errors, textgrid_io

    text = read_text(file)
    try:
        tiers = textgrid_io.parseTextgridStr(text)["tiers"]
        # A point has one time, which serves as its start and its end.
        spans = {tier["name"]: _spans([(e[0], e[-2], e[-1]) for e in tier["entries"]], 1000) for tier in tiers}
    except (errors.PraatioException, KeyError, ValueError, TypeError, IndexError, AttributeError) as error:
        raise InputError(f"{file}: this is not a TextGrid in Praat's text format, or it is cut off") from error
    if len(spans) < len(tiers):
        raise InputError(f"{file}: two tiers have the same name")
    return spans


def _spans(entries: list[tuple[float, float, str]], scale: int) -> list[Span]:
    spans = (Span(scale * float(start), scale * float(end), (text or "").strip()) for start, end, text, *_ in entries)
    return sorted((span for span in spans if span.text), key=lambda span: span.start)
