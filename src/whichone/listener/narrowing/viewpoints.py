"""Where the words put the viewer: "facing the window", "standing at the foot of the bed"."""

from dataclasses import replace

import numpy as np

from whichone.core.description import Description, Stance
from whichone.language import ENGLISH
from whichone.listener.geometry.bodies import Outlook, Standpoint
from whichone.listener.narrowing.shortlist import Shortlist

NOUNS = ENGLISH.nouns


def outlook_from(shortlist: Shortlist, stance: Stance) -> Outlook:
    standpoint = Standpoint(_rows_of(shortlist, stance.facing), _rows_of(shortlist, stance.at), stance.turned_away)
    return replace(shortlist.outlook, standpoint=standpoint)


def _rows_of(shortlist: Shortlist, part: Description | None) -> np.ndarray | None:
    """To face the candidates themselves, or just any wall, is the view that one would take anyway."""
    if part is None or part.type is None or NOUNS.is_kin(part.type, shortlist.description.type or "?"):
        return None
    if NOUNS.is_wall(part.type) and not part.is_modified:
        return None
    landmark = shortlist.landmark(replace(part, shape=None))
    if landmark is None:
        shortlist.pass_over("" if NOUNS.is_setting(part.type) else ENGLISH.realise(part))
        return None
    things = [thing for one in landmark.likeliest for thing in (landmark.members or {}).get(one.id, (one,))]
    return np.array([shortlist.context.room.row_of[thing.id] for thing in things])
