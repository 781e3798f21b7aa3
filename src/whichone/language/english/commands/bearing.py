"""How an instruction bears on what came before it: it may repeat, precede, narrow or withdraw that."""

from whichone.language.english.commands.clauses import Clause
from whichone.language.english.commands.directives import opens_an_object
from whichone.language.english.commands.drafts import Draft
from whichone.language.english.commands.exceptions import speaks_of_all
from whichone.language.english.commands.phrases import is_pronoun
from whichone.language.english.commands.repairs import takes_a_goal
from whichone.language.english.commands.vocabulary import CLASS_OF, CUES, VERBS, WORDS
from whichone.language.english.loose.words import ARTICLES, RELATIONS


def repeats_a_wish(draft: Draft, last: Draft) -> bool:
    """ "I need a cup, bring me one" asks for one cup."""
    theme = [word for word in draft.words if word not in ("to", "me")]
    is_to_bring = CLASS_OF.get(draft.verb) in ("carrying", "giving") and not draft.is_forbidden
    return last.is_wish and is_to_bring and (theme in (["one"], ["some"]) or is_pronoun(theme))


def lone_pronoun(draft: Draft) -> str | None:
    """The "it" or "that" that is its theme."""
    first, *rest = [word for word in draft.words if word not in ("me", "us")] or [""]
    return first if first == "it" or (first == "that" and (not rest or RELATIONS.match(rest))) else None


def comes_first(clause: Clause) -> bool:
    assert clause.directive is not None
    is_closing = clause.words[-1] == "first" and clause.words[-2] not in ARTICLES
    return is_closing or "first" in clause.words[: clause.directive.end]


def offers_a_substitute(draft: Draft, order: Draft) -> bool:
    """True of "use the sink" after "put it in the bin"."""
    names_only_a_thing = opens_an_object(draft.words, 0) and "to" not in draft.words
    is_a_choice = draft.verb in ("use", "try") and not draft.is_forbidden
    return is_a_choice and names_only_a_thing and (takes_a_goal(order) or "with" in order.words)


def strikes_out(draft: Draft) -> bool:
    """True of "scratch the laptop", whose verb is that of a cancellation."""
    cue = CUES.match([draft.verb, "that"])
    return cue == ("cancel", 2) and not draft.is_forbidden


def makes_an_exception(ban: Draft, order: Draft) -> bool:
    """True of "leave the red one" after "take all the cups"."""
    is_of_the_kind = bool({"one", "ones"} & set(ban.words)) and opens_an_object(ban.words, 0)
    return ban.is_forbidden and not ban.is_denied and is_of_the_kind and speaks_of_all(order.words)


def takes_it_back(ban: Draft, order: Draft) -> bool:
    """True of "leave it" and "don't take it", but not of "don't drop it"."""
    rest = [word for word in ban.words if word not in (*WORDS["particles"], "alone", "be", "about", "all")]
    is_general = not ban.is_denied or ban.verb in (*VERBS["handling"], order.verb, "do")
    return is_general and (rest in ([], ["me"]) or is_pronoun(rest))
