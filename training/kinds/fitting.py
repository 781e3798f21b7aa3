"""The three fits: of a noun to a label, of one word of a use to a label, and of a whole use."""

import random
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import torch

from training.kinds.answers import Trial
from training.kinds.made import FACTS, concrete, is_set_aside
from training.kinds.uses import Request
from whichone.language.english.kinds.features import cue_signs, noun_signs
from whichone.language.english.kinds.model import KindModel
from whichone.language.english.kinds.things import Things

ABSENT = {FACTS: 0.4}  # the weight of a trial's copy without the thing meant, against 1 for the trial
ABSENT_ELSEWHERE = 0.25
_HIDDEN_UNITS = 12
_DECAY = 1e-4
_STEPS = 250
_WRONG_WORDS = 6  # for each word that is true of a thing
_FAR_BELOW = -1e4  # the score of padding

Layers = list[Any]


def fit_nouns(trials: Sequence[Trial], models: Sequence[KindModel], chance: random.Random) -> Layers:
    """The chance of each label is its odds over the sum of all the odds and 1, which stands for none of them."""
    rows: dict[tuple[int, str, str], int] = {}
    scenes, meant = [], []
    for trial in trials:
        model = chance.randrange(len(models))
        flat = [(own[0], name) for own in trial.names for name in own]
        scenes.append([rows.setdefault((model, trial.noun, name), len(rows)) for _, name in flat])
        meant.append([label in trial.meant for label, _ in flat])
    table = [noun_signs(models[model].term(noun), models[model].term(name)) for model, noun, name in rows]
    signs, at, is_meant = torch.tensor(np.array(table, np.float32)), _padded(scenes, -1), _padded(meant, False)
    present = torch.tensor(_weights(trials))
    # Taking the thing away leaves nothing that is meant, unless another label is plainly what the noun says.
    is_plain = torch.tensor([one.same or one.synonym or one.broader or one.same_head for one in table] + [False])[at]
    absent = present * torch.tensor([ABSENT.get(trial.source, ABSENT_ELSEWHERE) for trial in trials])

    def loss(scores: torch.Tensor) -> torch.Tensor:
        scores = torch.cat([scores, torch.tensor([_FAR_BELOW])])[at]
        right = scores.masked_fill(~is_meant, _FAR_BELOW).logsumexp(1)
        rest = torch.nn.functional.softplus(scores.masked_fill(is_meant | is_plain, _FAR_BELOW).logsumexp(1))
        everything = torch.nn.functional.softplus(scores.logsumexp(1))
        return (present @ (everything - right) + absent @ rest) / present.sum()

    return _fit_network(signs, loss)


def fit_cues(things: Things, models: Sequence[KindModel], chance: random.Random) -> Layers:
    """On the words that the facts say of a thing and a thinned model has not been told, against other things' words."""
    listed = [thing for thing in concrete(things) if thing.words and not is_set_aside(thing.line, things)]
    table, truths = [], []
    for model in models:
        for thing in chance.sample(listed, len(listed) // 2):
            label = model.term(thing.line.names[0])
            others = [
                chance.choice(sorted(chance.choice(listed).words)) for _ in range(_WRONG_WORDS * len(thing.words))
            ]
            for word in (*sorted(thing.words), *others):
                cue = model.cue(word)
                if not cue.is_stated_of(label) and not cue.is_denied_of(label):
                    table.append(cue_signs(cue, label))
                    truths.append(float(word in thing.words))
    wanted = torch.tensor(truths)
    signs = torch.tensor(np.array(table, np.float32))
    return _fit_network(signs, lambda scores: torch.nn.functional.binary_cross_entropy_with_logits(scores, wanted))


def fit_uses(requests: Sequence[Request], model: KindModel) -> Layers:
    tables = [torch.tensor(model.use_signs(one.words, one.names), dtype=torch.float32) for one in requests]
    signs = torch.nn.utils.rnn.pad_sequence(tables, batch_first=True)
    is_there = _padded([[True] * len(one.names) for one in requests], False)
    is_meant = _padded([[own[0] in one.meant for own in one.names] for one in requests], False)
    sizes = Counter(one.source for one in requests)
    shares = torch.tensor([1 / (sizes[one.source] * len(sizes)) for one in requests])
    weights = torch.zeros(signs.shape[-1], requires_grad=True)

    def loss() -> torch.Tensor:
        scores = (signs @ weights).masked_fill(~is_there, _FAR_BELOW)
        missed = scores.logsumexp(1) - scores.masked_fill(~is_meant, _FAR_BELOW).logsumexp(1)
        return shares @ missed + 10 * _DECAY * weights.square().sum()

    return _minimised([weights], loss)


def _weights(trials: Sequence[Trial]) -> list[float]:
    """A pair that is said a hundred times counts ten times, so that no corpus's habit becomes the rule."""
    counts = Counter((trial.noun, trial.meant) for trial in trials)
    return [counts[trial.noun, trial.meant] ** -0.5 for trial in trials]


def _padded(rows: Sequence[Sequence[Any]], filler: Any) -> torch.Tensor:
    width = max(map(len, rows))
    return torch.tensor([[*row, *[filler] * (width - len(row))] for row in rows])


def _fit_network(signs: torch.Tensor, loss: Callable[[torch.Tensor], torch.Tensor]) -> Layers:
    torch.manual_seed(0)
    width = signs.shape[1]
    direct, bias, hidden_bias = torch.zeros(width), torch.tensor(-3.0), torch.zeros(_HIDDEN_UNITS)
    hidden, out = 0.2 * torch.randn(width, _HIDDEN_UNITS), 0.2 * torch.randn(_HIDDEN_UNITS)
    layers = [layer.requires_grad_() for layer in (direct, bias, hidden, hidden_bias, out)]

    def total() -> torch.Tensor:
        scores = signs @ direct + bias + torch.tanh(signs @ hidden + hidden_bias) @ out
        return loss(scores) + _DECAY * (direct.square().sum() / 4 + hidden.square().sum() + out.square().sum())

    return _minimised(layers, total)


def _minimised(layers: list[torch.Tensor], loss: Callable[[], torch.Tensor]) -> Layers:
    optimiser = torch.optim.LBFGS(layers, max_iter=_STEPS, history_size=20, line_search_fn="strong_wolfe")

    def step() -> torch.Tensor:
        optimiser.zero_grad()
        value = loss()
        torch.autograd.backward(value)
        return value

    optimiser.step(step)  # type: ignore[no-untyped-call]
    return [layer.detach().double().numpy().round(3).tolist() for layer in layers]
