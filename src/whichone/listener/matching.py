"""Characterisation: how well each thing fits a description, part by part. It serves photos, boxes and rooms alike."""

from dataclasses import replace
from functools import partial

import numpy as np

from whichone.core.description import EVERY, PLURAL, Description
from whichone.listener import rewording
from whichone.listener.candidates import Candidates
from whichone.listener.context import Context
from whichone.listener.evidence.brands import judge_brands
from whichone.listener.evidence.measurements import Part
from whichone.listener.evidence.selection import Choice, choose_by_prominence
from whichone.listener.geometry.bodies import Outlook
from whichone.listener.implied_print import with_print_gathered
from whichone.listener.match import Match
from whichone.listener.narrowing.exclusions import exclude
from whichone.listener.narrowing.looks import by_looks
from whichone.listener.narrowing.ranking import by_ranks
from whichone.listener.narrowing.relations import by_relation
from whichone.listener.narrowing.shortlist import PRESENT, Shortlist
from whichone.listener.narrowing.viewpoints import outlook_from
from whichone.listener.object_parts.matching import Matchers, match_object_part
from whichone.listener.print_matching import with_print
from whichone.listener.proposals.grouped import as_groups
from whichone.listener.proposals.proposing import candidates_for
from whichone.listener.second_look import where_to_look_again
from whichone.listener.verdicts import conclude


def match(description: Description, context: Context, outlook: Outlook, is_landmark: bool = False) -> Match:
    """A description of a part, such as a handle, is matched by way of its whole."""
    matchers = Matchers(
        any_thing=lambda said: match(said, context, outlook, is_landmark),
        as_it_stands=lambda said: _match_as_it_stands(said, context, outlook, is_landmark),
        among=lambda found, said: _match_among(found, said, context, outlook, is_landmark),
    )
    return match_object_part(description, context, matchers, is_landmark) or matchers.as_it_stands(description)


def _match_as_it_stands(description: Description, context: Context, outlook: Outlook, is_landmark: bool) -> Match:
    """By what things are and where, and then by their print where that could change the answer."""
    by_looks = _match_as_put(with_print_gathered(description, context), context, outlook, is_landmark)
    return with_print(
        by_looks, context, partial(_match_among, context=context, outlook=outlook, is_landmark=is_landmark)
    )


def _match_as_put(description: Description, context: Context, outlook: Outlook, is_landmark: bool) -> Match:
    """Of the first way to put the description that finds anything."""
    tried = []
    for worded, left_out in rewording.ways_to_put(description, context, is_landmark):
        matched = _match_among(candidates_for(worded, context), worded, context, outlook, is_landmark)
        if not is_landmark and (zooms := where_to_look_again(matched, context)):
            closer = candidates_for(worded, replace(context, zooms=zooms))
            again = _match_among(closer, worded, context, outlook, is_landmark)
            again.must_ask = True  # a close-up takes more things for the noun, and too few cases show how many more
            matched = max(matched, again, key=lambda one: one.contending.max(initial=0))
        matched.unused += left_out
        if matched.contending.max(initial=0) >= PRESENT:
            return matched
        tried.append(matched)
    return tried[0]


def _match_part(description: Description, context: Context, outlook: Outlook, among: Candidates | None = None) -> Match:
    if among is None:
        return match(description, context, outlook, is_landmark=True)
    return _match_among(among, description, context, outlook, is_landmark=True)


def _match_among(
    found: Candidates, description: Description, context: Context, outlook: Outlook, is_landmark: bool
) -> Match:
    if found.searched and description.determiner == PLURAL:  # "the candies" may well have one box between them
        description = replace(description, determiner=EVERY)
    result = Match(description, found, np.zeros(0), Choice.among(0))
    shortlist = Shortlist(result, context, outlook, _match_part, is_landmark)
    if description.stance and context.scene.is_room and not is_landmark:
        shortlist.outlook = outlook_from(shortlist, description.stance)
    if description.shape and found.entities:
        result.found, result.members = as_groups(description, found, context, shortlist.geometry(), shortlist.outlook)
        shortlist.description = replace(description, type=None, colours=(), attributes=(), measures=(), number=None)
    judge_brands([shortlist.description.type], shortlist.description, shortlist.found, context)
    shortlist.start()
    if shortlist.things:
        _narrow(shortlist)
    if shortlist.has_any:
        _conclude(shortlist)
    return result


def _narrow(shortlist: Shortlist) -> None:
    description = shortlist.description
    worn = [relation for relation in description.relations if rewording.is_a_look(relation, shortlist.context)]
    by_looks(shortlist, worn)
    for relation in sorted(description.relations, key=lambda relation: relation.name != "among"):
        if shortlist.has_any and relation not in worn:
            by_relation(shortlist, relation)
            shortlist.note(relation)
    for excluded in description.excluded:
        exclude(shortlist, excluded)
        shortlist.note(excluded)
    by_ranks(shortlist)


def _conclude(shortlist: Shortlist) -> None:
    result, description, context = shortlist.result, shortlist.description, shortlist.context
    if not shortlist.is_weighed or result.choice.is_made:
        return
    if context.is_perceived or "words" in shortlist.shortfalls:
        if description.is_modified:
            result.choice = choose_by_prominence(
                description, shortlist.odds, shortlist.shortfalls, shortlist.found, result.kind_fit, context
            )
        return
    has_rivals = description.determiner.most is not None and np.count_nonzero(shortlist.found.fit.value) > 1
    is_of_a_group = any(relation.name == "among" for relation in description.relations)
    if (
        has_rivals
        and shortlist.can_be_placed
        and not (shortlist.is_landmark or shortlist.found.are_unlike or is_of_a_group)
    ):
        shortlist.weigh(Part(["prior"]))
    conclude(result, shortlist.odds, context, shortlist.is_landmark)
