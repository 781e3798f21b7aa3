"""Judge a plain colour by the pixels alone, where those leave no doubt. That spares a crop of each thing."""

import numpy as np

from whichone.core.boxes import Floats
from whichone.core.description import Description
from whichone.language import ENGLISH
from whichone.listener import judges
from whichone.listener.candidates import Candidates
from whichone.listener.context import Context
from whichone.listener.odds import behind_best
from whichone.vision.colour import glance

# Shares of the pixels towards the middle of a box. Between the two, the encoder has to tell a thing from its ground.
PLAINLY, HARDLY = 0.45, 0.08


def judge_at_a_glance(
    description: Description, matters: np.ndarray, is_unlisted: np.ndarray, found: Candidates, context: Context
) -> dict[str, Floats] | None:
    """How far each falls short of the best. None, and nothing is judged, unless just one that matters has it."""
    photo, (colour,) = context.scene.photo, description.colours
    if photo is None or not context.is_perceived or ENGLISH.nouns.is_person(description.type) or not is_unlisted.all():
        return None
    basics = {ENGLISH.qualities.basic(name) for name in colour.names}
    glances = (glance(photo, box) for box in found.boxes_of(found.rows))
    shares = np.array([sum(seen[name] for name in basics) for seen in glances])
    is_in_doubt = (shares > HARDLY) & (shares < PLAINLY)
    if np.count_nonzero(shares[matters] >= PLAINLY) != 1 or is_in_doubt[matters].any():
        return None
    share = np.log(shares + 0.02)
    behind = behind_best(share, found.prior)
    found.fit.judge(judges.GLANCED, found.rows, share=share, share_behind=behind)
    return {"pixels": behind}
