"""What a word can do in a line. training/reader/SCHEME.md defines each tag, with examples."""


def _group(names: str) -> tuple[str, ...]:
    return tuple(names.split())


HARMLESS, BEYOND, WHEN, UNDONE = "-", "x", "when", "undone"

ACTS = _group("take put bring go follow find open close switch act choose handle avoid swap stack line sort undo again")
ARRANGING = _group("stack line sort")
QUESTIONS = _group("where whether howmany whose colour what which is changes ask")
STATEMENTS = _group("tell call")
SIGNALS = _group("yes no fix cancel whichever neither also thanks hello bye help")
STANCES = _group("view stand away")
THINGS = _group("thing things")
PERSONS = _group("me you")
DETERMINERS = _group("any this all each count other same")
DIAGONALS = _group("above+left above+right below+left below+right")
PLACES = (
    *_group("left right above below front behind on in near touch far closest farthest between middle among around"),
    *_group("facing opposite aligned alone corner end from to there former"),
    *DIAGONALS,
)
ADJUNCTS = _group("with without wear doing of")
SCALES = _group("big small")
OF_THINGS = _group("name quality shape owner use deed except value key")
DETAILS = _group("nth amount gap bit unit not or particle may first receiver using doer detail title")

HEADLESS = (HARMLESS, BEYOND, WHEN, UNDONE, *SIGNALS, *STANCES)
TAGS = (
    *HEADLESS,
    *ACTS,
    *QUESTIONS,
    *STATEMENTS,
    *THINGS,
    *PERSONS,
    *DETERMINERS,
    *PLACES,
    *ADJUNCTS,
    *SCALES,
    *OF_THINGS,
    *DETAILS,
)

CLAUSES = (*ACTS, *QUESTIONS, *STATEMENTS)  # these are what a line asks for or says, and hang on nothing
_RELATING = (*PLACES, *ADJUNCTS)
_DESCRIBED = (*THINGS, "receiver", *QUESTIONS, "tell")
_MODIFIERS = (*_RELATING, *SCALES, "quality", "name", "owner", "use", "deed", "value", "same", "other", "among")

# The tags that each tag may hang on. Besides, whatever describes a thing may hang on the root, if no word names that.
HEADS: dict[str, tuple[str, ...]] = {
    **dict.fromkeys((*HEADLESS, *CLAUSES), ()),
    **dict.fromkeys(THINGS, (*CLAUSES, *_RELATING, *STANCES, *SCALES, *THINGS, "except", "using", "same", "nth")),
    **dict.fromkeys(PERSONS, (*CLAUSES, *_RELATING, *STANCES, *THINGS, "deed", "except")),
    **dict.fromkeys(DETERMINERS, (*_DESCRIBED, *ACTS)),
    **dict.fromkeys(PLACES, (*_DESCRIBED, *ACTS)),
    **dict.fromkeys((*ADJUNCTS, "name", "shape", "owner", "use", "deed"), _DESCRIBED),
    **dict.fromkeys(SCALES, (*_DESCRIBED, "nth")),
    "except": (*_DESCRIBED, *ACTS),
    "quality": (*_DESCRIBED, "quality"),
    "value": (*_DESCRIBED, *SCALES, "value"),
    "key": (*_DESCRIBED, *SCALES, *ARRANGING),
    "nth": (*_DESCRIBED, *PLACES, *SCALES, *ARRANGING, "deed"),
    **dict.fromkeys(("amount", "gap", "bit"), (*PLACES, *ACTS)),
    "unit": ("amount", "gap", "value"),
    "not": (*CLAUSES, *THINGS, *PERSONS, *_MODIFIERS),
    "or": (*CLAUSES, *THINGS, *_RELATING, "except"),
    **dict.fromkeys(("particle", "may", "first", "receiver", "using"), ACTS),
    **dict.fromkeys(("doer", "detail"), ("tell", "deed")),
    "title": ("call",),
}
ON_THE_ROOT = (*CLAUSES, *THINGS, *PERSONS, *DETERMINERS, *_MODIFIERS, "nth", "or", "except", "key")
