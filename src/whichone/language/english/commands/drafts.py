"""An instruction while later clauses may still add to it, correct it or withdraw it."""

from dataclasses import dataclass, field

from whichone.language.english.commands.phrases import opens_with_a_pronoun
from whichone.language.english.determiners import read_determiner


@dataclass(eq=False)
class Draft:
    verb: str
    versions: list[list[str]]  # of the words after the verb. A correction may leave several, the likeliest first
    is_denied: bool = False  # by a word such as "don't"
    is_forbidden: bool = False  # by that, or by the verb's own meaning
    is_wish: bool = False
    follows_another: bool = False
    is_put_next: bool = False  # the next verb puts "it" somewhere
    setting: list[str] = field(default_factory=list)  # "facing the door", "on the top shelf"
    before: list[str] = field(default_factory=list)  # remarks that bring up things: "there is a cup by the sink"
    after: list[str] = field(default_factory=list)  # remarks on its theme: "it is blue"

    @property
    def words(self) -> list[str]:
        return self.versions[0]

    def extend(self, more: list[str]) -> None:
        self.versions = [[*words, *more] for words in self.versions]

    def context_for(self, theme: list[str]) -> list[str]:
        """Earlier remarks count only for a theme that has no noun of its own."""
        is_only_a_count = read_determiner(theme, 0).end == len(theme) > 0  # "some"
        leans = opens_with_a_pronoun(theme) or "one" in theme or "ones" in theme or is_only_a_count
        return [*self.before * leans, *self.setting]
