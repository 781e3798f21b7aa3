"""What was said in a conversation, as the dialogue that the speaker's features and a saved file both come from."""

from whichone.core.dialogue import Dialogue, Mention, Utterance
from whichone.core.scene import Scene
from whichone.dialogue.acts import Reference
from whichone.dialogue.heard import Heard
from whichone.formats.conversations import Transcript
from whichone.language import ENGLISH
from whichone.speaker.features import Situation
from whichone.speaker.history import History

USER, AGENT = "user", "agent"


class Record:
    def __init__(self, dialogue: Dialogue, scene: Scene) -> None:
        self._history, self.transcript = History(dialogue), Transcript(dialogue)
        self._number = 0
        self.last_question: str | None = None  # the agent's
        for utterance in dialogue.utterances:
            self._add(utterance)
        self.show(scene)

    def show(self, scene: Scene) -> None:
        """Only what is in view is recorded, and without the photo, so that old pixels can be freed."""
        in_view = tuple(entity for entity in scene.entities if entity.id not in scene.source.out_of_view)
        self._view = Scene(in_view, viewpoint=scene.viewpoint, speaker=scene.speaker)

    def say(self, speaker: str, text: str, *mentions: Mention) -> None:
        self._add(self._next(speaker, text, mentions))

    def exchange(self, line: str, act: Heard, reply: str) -> None:
        self.say(USER, line, *map(_mention, act.subject))
        self.say(AGENT, reply)

    def situation(self, referent: str) -> Situation:
        return self._history.situation(referent, self._next(AGENT, "", ()))

    def _next(self, speaker: str, text: str, mentions: tuple[Mention, ...]) -> Utterance:
        return Utterance(self._number + 1, speaker, text, mentions, self._view, self._view)

    def _add(self, utterance: Utterance) -> None:
        self._number = utterance.number
        if utterance.speaker == AGENT and "?" in utterance.text:
            self.last_question = utterance.text
        self.transcript.append(utterance)
        for mention in utterance.mentions:
            self._history.add(mention, utterance)


def _mention(act: Reference) -> Mention:
    said = act.referral.said
    ids = tuple(entity.id for entity in act.referents) if act.outcome == "found" else ()
    is_pronoun = ENGLISH.anaphora.is_pronoun(said)
    pattern = frozenset() if is_pronoun else said.pattern
    return Mention(ids, ENGLISH.replies.echo(said), pattern, is_pronoun, len(ids) > 1)
