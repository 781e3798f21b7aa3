"""What stands of a line. Only what is known to be harmless is passed over; all else puts the request in doubt."""

from dataclasses import dataclass, field, replace

from whichone.language.english import dictionary
from whichone.language.english.commands import bearing
from whichone.language.english.commands.asides import afterthought_in, describes_it, is_harmless, is_unreal, time_in
from whichone.language.english.commands.clauses import Clause, Mood
from whichone.language.english.commands.cutting import goal_cuts, without_manner
from whichone.language.english.commands.directives import opens_an_object
from whichone.language.english.commands.drafts import Draft
from whichone.language.english.commands.exceptions import exception_in, speaks_of_all
from whichone.language.english.commands.phrases import PhraseReader, is_pronoun
from whichone.language.english.commands.places import read_place
from whichone.language.english.commands.repairs import (
    drop_conjunct,
    is_plain_phrase,
    narrow,
    refused_and_meant,
    repair,
    takes_a_goal,
)
from whichone.language.english.commands.rephrasing import plain
from whichone.language.english.commands.vocabulary import CLASS_OF, CORRECTIONS, VERBS, WISHES, WORDS, word_at
from whichone.language.english.loose.marking import spans_of
from whichone.language.english.loose.spans import Kind
from whichone.language.english.loose.things import is_modifier
from whichone.language.english.loose.words import ARTICLES, LOOSE, RELATIONS
from whichone.language.english.statements import read_statement
from whichone.language.english.tokens import joined


@dataclass
class Standing:
    """It takes a line's clauses in order."""

    read: PhraseReader
    drafts: list[Draft] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    statements: list[list[str]] = field(default_factory=list)
    withdrawn: list[Draft] = field(default_factory=list)
    is_revised: bool = False
    _cue: Clause | None = None  # that waits for what is to take the place of the last request
    _last: Clause | None = None
    _lead_in: list[Clause] = field(default_factory=list)  # since the last instruction
    _is_open: bool = False  # the last draft can be added to
    _is_mending: bool = False  # the last fragment was a correction, so the next may be one too
    _is_denying: bool = False  # a "don't" waits for its verb
    _cancelled: list[Draft] = field(default_factory=list)  # the drafts as they were before the last cancellation
    _unlinked: list[str] = field(default_factory=list)  # the doubts that a last "and" would show to be a list's items
    _unwanted: list[str] = field(default_factory=list)  # of "no, not the cup", while nothing has taken its place

    @property
    def orders(self) -> list[Draft]:
        return [draft for draft in self.drafts if not draft.is_forbidden]

    @property
    def _is_corrected(self) -> bool:
        """A mere hesitation may or may not open a correction."""
        return self._cue is not None and self._cue.name != "hesitation"

    def take(self, clause: Clause) -> None:
        if self._cue and self._cue.name != "repair" and {"and", "but"} & set(clause.link):
            self._cue = None  # "oh, and bring the book"
        if clause.opens_sentence:
            self._is_mending = self._is_denying = False
        if clause.mood is Mood.CUE:
            self._take_cue(clause)
        elif clause.mood is Mood.FRAGMENT and self._limits_a_cancellation(clause):
            self._is_open = False
        elif clause.mood is Mood.DIRECTIVE:
            self._take_directive(clause)
        elif clause.mood is Mood.FRAGMENT and self.drafts:
            self._take_fragment(clause)
        elif clause.mood is not Mood.COURTESY:
            self._take_aside(clause)
        self._last = clause if clause.mood is not Mood.COURTESY else self._last

    def finish(self) -> None:
        if self._cue and self._cue.name == "repair":
            if not self._drop_conjunct(self._unwanted):
                self._withdraw(self.orders)
        elif self._cue and self._cue.name == "apology":
            self._doubt(self._cue.words)
        self.drafts = [plain(draft) for draft in self.drafts]
        for draft in self.orders:
            if end := time_in(draft.words, self.read) or afterthought_in(draft.words):
                self._doubt(draft.words[end:])
                draft.versions = [words[:end] for words in draft.versions]

    def _take_cue(self, clause: Clause) -> None:
        if clause.name == "cancel":
            self._cancelled = [*self.drafts] if self.orders and not self.doubts else []
            self._withdraw(self.orders)
        elif self.drafts and not (self._cue and self._cue.name == "repair"):
            self._cue = clause

    def _limits_a_cancellation(self, clause: Clause) -> bool:
        """If so, the rest stands again: "never mind the cup" drops one thing, "scratch that, the cup" swaps one."""
        cue, words, drafts = self._last, without_manner(clause.words), self._cancelled
        if not (drafts and cue and cue.name == "cancel" and is_plain_phrase(words, self.read)):
            return False
        has_own_object = cue.words[-1] == "that" or ("my" in cue.words and bool(clause.link))
        if has_own_object and cue.words[0] != "stop":
            is_new = not any(set(words) <= set(draft.words) for draft in drafts)
            is_limited = is_new and repair(drafts, words, self.read)
        else:
            is_limited = not clause.link and drop_conjunct(drafts, words, self.read)
        if is_limited:
            self.drafts, self.withdrawn = drafts, [draft for draft in self.withdrawn if draft not in drafts]
        return is_limited

    def _take_directive(self, clause: Clause) -> None:
        directive = clause.directive
        assert directive is not None
        rest = clause.words[directive.end :]
        if not directive.verb:  # "don't" withdraws a request, or its verb comes after a pause
            self._is_denying = True
            self._withdraw(self.orders)
            return
        is_denied = directive.is_denied or self._is_denying or self._continues_a_prohibition(clause, rest)
        is_avoiding = CLASS_OF.get(directive.verb) == "avoiding" or self._means_leave_alone(directive.verb, rest)
        draft = Draft(directive.verb, [rest], is_denied, is_denied or is_avoiding, directive.is_wish)
        if draft.is_forbidden and self.orders and bearing.takes_it_back(draft, self.orders[-1]):
            self._withdraw(self.orders)
            return
        if self._cue and is_avoiding and self._drop_conjunct(rest):
            return
        if self.orders and bearing.strikes_out(draft):
            if not self._drop_conjunct(rest):
                self._doubt(clause.words)
            return
        if self.orders and bearing.makes_an_exception(draft, self.orders[-1]) and self._is_open:
            self.orders[-1].extend([",", "except", *(word for word in rest if word != "alone")])
            self._is_open = False
            return
        is_instead = "instead" in clause.words and "of" not in clause.words
        if (self._is_corrected or is_instead) and self.orders and bearing.offers_a_substitute(draft, self.orders[-1]):
            self._mend(without_manner(rest))
            return
        if self._is_corrected or is_instead:
            repeats_the_verb = bool(self.orders) and self.orders[-1].verb == draft.verb
            self._withdraw(self.orders[-1:] if repeats_the_verb else self.orders)
        elif not draft.is_forbidden and self._may_not_be_a_request(clause):
            self._doubt(self._last.words if self._last else clause.words)
        elif self.orders and draft.verb not in CLASS_OF and rest[:1] == ["that"] and len(rest) <= 2:
            self._doubt(clause.words)  # "belay that" is about the order
            return
        elif "only" in clause.words[: directive.end] and draft.verb in VERBS["handling"] and not takes_a_goal(draft):
            self._doubt(["only"])  # "only touch the books" may ask for nothing
        self._introduce(draft)
        if self.orders[-1:] == [draft] and bearing.comes_first(clause):
            self._bring_forward(clause)

    def _introduce(self, draft: Draft) -> None:
        draft.follows_another = bool(self.drafts)
        is_excepted = False
        for earlier in self._lead_in:
            is_a_place = earlier.mood is Mood.FRAGMENT and RELATIONS.match(earlier.words) and earlier.words[1:]
            is_excepted = earlier.words[0] == "except" or (is_excepted and earlier.mood is Mood.FRAGMENT)
            if is_excepted:  # "except for the cup and the plate, take everything"
                draft.extend(earlier.words if earlier.words[0] == "except" else ["and", *earlier.words])
            elif earlier.mood is Mood.STANCE or is_a_place:
                draft.setting += [*earlier.words, ","]
            elif not self.drafts and earlier.mood is not Mood.CONDITION:
                draft.before += [*earlier.link, *earlier.words]
        draft.before = [*draft.before, "."] if self.read.mentions_a_thing(draft.before) else []
        if not self.drafts and (pronoun := bearing.lone_pronoun(draft)) and self._has_several_topics():
            self._doubt([pronoun])
        if self.withdrawn and not self.orders and "it" in draft.words[:2]:  # "open the door, no, close it"
            self._spell_out_it(draft, self.withdrawn[-1])
        if self.orders and CLASS_OF.get(draft.verb) in ("putting", "moving") and not draft.is_forbidden:
            self.orders[-1].is_put_next = is_pronoun(draft.words[:1]) or bool(RELATIONS.match(draft.words))
        if not (self.orders and bearing.repeats_a_wish(draft, self.orders[-1])):
            self.drafts.append(draft)
        self._cue, self._lead_in, self._is_open, self._is_mending, self._is_denying = None, [], True, False, False
        self._unlinked = []

    def _has_several_topics(self) -> bool:
        remarks = (*self.statements, *(clause.words for clause in self._lead_in))
        return self.read.topics_in([word for said in remarks for word in (*said, ".")]) > 1

    def _spell_out_it(self, draft: Draft, earlier: Draft) -> None:
        """For when the draft that "it" goes back to will not come before this one."""
        at, cuts = draft.words.index("it"), goal_cuts(earlier.words, self.read)
        theme = earlier.words[: cuts[0][0]] if cuts and cuts[0][0] else earlier.words
        meant = [word for word in theme if word not in ("me", "up", "to", "at")]
        draft.versions = [[*draft.words[:at], *meant, *draft.words[at + 1 :]]]

    def _bring_forward(self, clause: Clause) -> None:
        """For "close the fridge, but first put the milk in it". Among more steps, it is not clear how far."""
        *earlier, draft = self.orders
        if len(earlier) > 1:
            self._doubt(clause.words)
        elif earlier:
            if "it" in draft.words:
                self._spell_out_it(draft, earlier[0])
            draft.follows_another = earlier[0].is_put_next = False
            self.drafts = [draft, *self.drafts[:-1]]
            self._is_open = False

    def _drop_conjunct(self, unwanted: list[str]) -> bool:
        """For "the cup and the laptop. Actually, forget the laptop"."""
        if not drop_conjunct(self.drafts, without_manner(unwanted), self.read):
            return False
        self._cue, self._is_open, self.is_revised = None, False, True
        return True

    def _continues_a_prohibition(self, clause: Clause, rest: list[str]) -> bool:
        """True in "don't touch it or move it", and in "don't lift the cup and put it there"."""
        if not (self.drafts and self.drafts[-1].is_denied and self._is_open):
            return False
        is_marked = clause.directive is not None and (clause.directive.is_asked or clause.words[0] == "just")
        return bool({"or", "nor"} & set(clause.link)) or (clause.link == ["and"] and "it" in rest[:2] and not is_marked)

    def _means_leave_alone(self, verb: str, rest: list[str]) -> bool:
        """As against "take the cup and leave it on the table"."""
        is_carried = bool(self.orders) and is_pronoun(rest[:1]) and not self._cue
        return verb == "leave" and not (is_carried and any(place.landmarks for _, place in goal_cuts(rest, self.read)))

    def _may_not_be_a_request(self, clause: Clause) -> bool:
        """It may go on from somebody's plan or words: "I will get up and open the door", "she said, open the door"."""
        last, directive = self._last, clause.directive
        assert directive is not None
        if last is None or directive.is_wish:
            return False
        lemmas = [dictionary.lemma(word, "verb") for word in last.words]
        if last.mood is not Mood.DIRECTIVE and lemmas[-1] in WORDS["saying"] and last.words[-2:-1] != ["to"]:
            return True
        is_marked = directive.is_asked or word_at(clause.words, directive.end) in ("me", "us")
        if clause.opens_sentence or is_marked:
            return False
        if last.mood is Mood.DIRECTIVE:
            return clause.link == ["and"] and self.drafts[-1:] != [] and self.drafts[-1].is_denied
        is_a_plan = any(word in ("to", "will", "would", "should", "might") for word in last.words)
        is_joined = clause.link[-1:] in (["and"], ["or"]) and last.mood in (Mood.REMARK, Mood.QUESTION)
        return is_joined or (last.mood is Mood.REMARK and is_a_plan and last.words[1:3] != ["want", "to"])

    def _take_fragment(self, clause: Clause) -> None:
        words, draft = clause.words, self.drafts[-1]
        is_a_hesitation = self._cue is not None and self._cue.name == "hesitation"
        is_parallel = (words[0] in draft.words or not RELATIONS.match(words)) and "and" not in clause.link
        if self._cue and self._last and self._last.words[0] in CORRECTIONS["narrowing"]:
            self._narrow(words)
        elif self._is_corrected or ((self._is_mending or is_a_hesitation) and is_parallel):
            self._mend(words)
        elif self._is_open and self._repeats_the_verb(clause):
            self._introduce(replace(draft, versions=[words], setting=[], before=[], after=[]))
        elif self._is_open and self._can_be_added(clause):
            link = ["and"] if clause.link[-2:] == ["and", "then"] and words[0] in ARTICLES else clause.link
            draft.extend([*("," if word == "." else word for word in link if not self._cue), *words])
            self._cue = None
        elif self.orders:
            self._doubt(words)

    def _narrow(self, words: list[str]) -> None:
        """For "both cups, no, just the red one". Beside another instruction, it is not clear what it rules out."""
        self._cue, self.is_revised = None, True
        is_alone = self.drafts == self.orders[-1:]
        if not (is_alone and narrow(self.drafts[0], without_manner(words), self.read)):
            self._doubt(words)

    def _mend(self, words: list[str]) -> None:
        if words[0] == "not":
            self._unwanted, words = refused_and_meant(words[1:], self.read)
        if not words:  # "no, not that one": what is meant is still to come
            return
        self.is_revised, self._unwanted = True, []
        if any(len(draft.versions) > 1 for draft in self.orders):  # what it corrects is itself in doubt
            self._doubt(words)
        if repair(self.drafts, words, self.read):
            self._cue, self._is_mending, self._is_open = None, True, True
        else:
            self._doubt(words)

    def _repeats_the_verb(self, clause: Clause) -> bool:
        """True of the second half of "put the cup in the sink and the plate on the shelf"."""
        draft = self.drafts[-1]
        if (
            not takes_a_goal(draft)
            or clause.link[-1:] not in (["and"], [","], ["then"])
            or RELATIONS.match(clause.words)
        ):
            return False
        last_cut = max((at for at, _ in goal_cuts(draft.words, self.read)), default=0)
        if exception_in(draft.words, last_cut + 1) and clause.link == ["and"]:  # "except the cup and the plate"
            return False
        own, earlier = (
            [place for at, place in goal_cuts(words, self.read) if at] for words in (clause.words, draft.words)
        )
        names_a_thing = self.read.mentions_a_thing(clause.words) or "one" in clause.words
        return bool(own and earlier) and earlier[-1].relation != "between" and names_a_thing

    def _can_be_added(self, clause: Clause) -> bool:
        """A further thing, place or modifier. A second noun after only a pause may be meant to replace the first."""
        words, link, said = clause.words, clause.link, self.drafts[-1].words
        spans = spans_of(words, self.read.names)
        first = next(span for span in spans if span.end > span.start)
        awaits_a_noun = bool(said) and is_modifier(said[-1]) and said[-1] not in self.read.names.nouns
        is_unfinished = not said or said[-1] in (*ARTICLES, "me") or awaits_a_noun
        if is_unfinished or words[0] in LOOSE["relatives"] or read_place(words, self.read, self.read.names):
            return True
        if first.kind is Kind.THING:
            is_listed = bool({"and", "or", "nor"} & set(link)) or first.meaning.type is None
            if "but" in link:  # "the cup, but the blue one" may ask for that one
                is_listed = speaks_of_all(said) or "not" in said
            self._list(words, link, is_listed or self.drafts[-1].is_forbidden)
            return True
        if first.kind is Kind.NOT:
            return len(spans) > 1 and spans[1].kind in (Kind.THING, Kind.QUALITY, Kind.RELATION)
        return first.kind in (Kind.RELATION, Kind.QUALITY) and not clause.opens_sentence

    def _list(self, thing: list[str], link: list[str], is_plain: bool) -> None:
        """In "the cup, the plate and the bowl", the plate is in doubt until the "and" comes."""
        if "and" in link:
            self.doubts = [doubt for doubt in self.doubts if doubt not in self._unlinked]
        elif not is_plain:
            self._doubt(thing)
            self._unlinked += [joined(thing)] * (link == [","] and not self._cue)

    def _take_aside(self, clause: Clause) -> None:
        """A remark, a question, a reason or a condition."""
        words = clause.words
        statement = read_statement(words, self.read.clauses) if clause.mood is Mood.REMARK else None
        if self._is_corrected and words[:2] in (["it", "is"], ["it", "was"]) and opens_an_object(words, 2):
            self._mend(words[2:-2] if WISHES.match(words[-2:]) else words[2:])  # "it is the cup I want"
            return
        if self._cue and self._cue.name == "repair":
            self._withdraw(self.orders)
        if not self.drafts and self._last and self._last.name == "repair" and is_plain_phrase(words, self.read):
            self._lead_in, self.statements = [], []  # "I said the cup, I meant the book, bring it"
        is_apologetic = self._is_corrected and self.orders and self.read.mentions_a_thing(words)
        if is_unreal(clause, self.read) or is_apologetic:
            self._doubt(words)
        elif self.orders and describes_it(words, self.read):
            self.orders[-1].after += [".", *words]
        elif self.orders and not is_harmless(clause, statement is not None, self.read):
            self._doubt(words)
        elif statement and not (self.orders and is_pronoun(statement.about)):
            self.statements.append(words)
        elif clause.mood is not Mood.REASON:
            self._lead_in.append(clause)
        self._cue, self._is_open = None, False

    def _withdraw(self, drafts: list[Draft]) -> None:
        self.withdrawn += drafts
        self.drafts = [draft for draft in self.drafts if draft not in drafts]
        self.doubts = self.doubts if self.orders or not drafts else []
        self.is_revised |= bool(drafts)
        self._cue, self._is_open = None, False

    def _doubt(self, words: list[str]) -> None:
        self.doubts.append(joined(words))
