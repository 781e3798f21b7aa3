"""The bans that are in force, in words: each as a whole, and as it bears on each thing that it names."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from whichone.core.meaning import Act
from whichone.dialogue import State
from whichone.dialogue.commands.rooms import phrase_for
from whichone.dialogue.memory import Ban
from whichone.language import ENGLISH
from whichone.listener.areas import areas_in

WORDING = ENGLISH.wording

_MOST_NAMED = 3


@dataclass(frozen=True)
class BanWording:
    state: State
    names: Mapping[str, str]  # by id, as on the cards

    def in_force(self) -> list[str]:
        """What must not be done: "touch the kettle", "put anything on the sofa"."""
        memory = self.state.memory
        untouchable = Ban("touch", None, "other", True, tuple(sorted(memory.forbidden)))
        bans = [untouchable, *memory.bans] if memory.forbidden else memory.bans
        held = [_worded(ban, self._theme(ban), self._phrases(ban.landmarks)) for ban in bans]
        waiting = [_as_said(ban.act) for ban in memory.standing if not ban.covered and _names_things(ban.act)]
        return list(dict.fromkeys([*held, *waiting]))

    def by_thing(self) -> dict[str, list[str]]:
        """What must not be done to each: "open", "put anything on it". Those that are `forbidden` need no words."""
        acts = defaultdict(list)
        for ban in self.state.memory.bans:
            for one in ban.things:
                acts[one].append(_worded(ban, "it" if ban.region else "", self._phrases(ban.landmarks)))
            for one in ban.landmarks:
                acts[one].append(_worded(ban, self._theme(ban), ["it"]))
        return {one: list(dict.fromkeys(acts[one])) for one in sorted(acts) if one in self.state.scene.by_id}

    def anything(self, ban: Ban) -> str:
        """The theme of a ban that names no thing, or only areas. One on going has none."""
        if ban.action == "go":
            return ""
        return WORDING.anything(ban.verb, self._phrases(ban.things), WORDING.things(self._phrases(ban.spared)))

    def _theme(self, ban: Ban) -> str:
        names_no_thing = areas_in(self.state.scene).by_id.keys() >= set(ban.things)
        if names_no_thing and not (ban.things and ban.action == "go"):
            return self.anything(ban)
        return WORDING.things(self._phrases(ban.things), are_denied=True)

    def _phrases(self, ids: Iterable[str]) -> list[str]:
        areas = areas_in(self.state.scene).by_id
        known = [one for one in ids if one in areas or one in self.names]
        named = known if len(known) <= _MOST_NAMED + 1 else known[:_MOST_NAMED]
        phrases = [phrase_for(areas[one], self.state) if one in areas else self.names[one] for one in named]
        return phrases if named == known else [*phrases, f"{len(known) - len(named)} other things"]


def _worded(ban: Ban, theme: str, landmarks: list[str]) -> str:
    return WORDING.banned_act(ban.whole_verb, theme, ban.region, landmarks)


def _as_said(act: Act) -> str:
    """For a ban on something that has not been seen yet."""
    theme = WORDING.things([*map(ENGLISH.realise, act.themes)], are_denied=True)
    goal = WORDING.things([*map(ENGLISH.realise.relation, act.goal)], are_denied=True)
    return WORDING.step(act, theme, goal, "", "")


def _names_things(act: Act) -> bool:
    """A pronoun that has meant nothing will not mean a newcomer either."""
    return not any(map(ENGLISH.anaphora.is_pronoun, act.things))
