"""The operations that the listeners are made of, for plain arrays and for those that autograd traces.

Autograd's own `where`, `maximum`, `max` and `mean` widen a float32 gradient to float64, and with it every product on
the way back. So the listeners use these, and otherwise only arithmetic, `sum`, `exp`, `log` and `concatenate`.
"""

from collections.abc import Callable, Mapping
from typing import Any

import autograd.numpy as anp
import numpy as np
from autograd.extend import defvjp, primitive
from autograd.tracer import getval
from scipy import sparse, special

from whichone.core.boxes import Floats
from whichone.studies.pointing.sequences import Ints

Array = Any  # of float32, and traced while a gradient is taken
Weights = Mapping[str, Array]

_SHORTEST = 1e-6  # keeps a vector of zeros from dividing by zero


def random_weights(random: np.random.Generator, inputs: int, *shape: int) -> Floats:
    """Uniform, within a bound that shrinks with the number of the layer's inputs."""
    bound = inputs**-0.5
    return random.uniform(-bound, bound, shape).astype(np.float32)


def one_hot(numbers: Ints, count: int) -> Floats:
    return np.asarray(numbers[..., None] == np.arange(count), np.float32)


def relu(values: Array) -> Array:
    return values * (getval(values) > 0)


def log_softmax(scores: Array) -> Array:
    shifted = scores - getval(scores).max(-1, keepdims=True)
    return shifted - anp.log(anp.exp(shifted).sum(-1, keepdims=True))


def mapped(vectors: Array, matrix: Array) -> Array:
    """`vectors @ matrix` as one product. NumPy would make one for each act, and autograd a gradient for each."""
    flat = anp.reshape(vectors, (-1, vectors.shape[-1]))
    return anp.reshape(anp.dot(flat, matrix), (*vectors.shape[:-1], -1))


def unit(vectors: Array) -> Array:
    return vectors / lengths(vectors)[..., None]


def _with_gradients(*rules: Callable[..., Floats]) -> Callable[[Callable[..., Floats]], Callable[..., Array]]:
    """Each rule takes the result's gradient, the result and the arguments, and gives one argument's gradient."""

    def deferred(rule: Callable[..., Floats]) -> Callable[..., Callable[[Floats], Floats]]:
        return lambda result, *arguments: lambda gradient: rule(gradient, result, *arguments)

    def declare(function: Callable[..., Floats]) -> Callable[..., Array]:
        traced: Callable[..., Array] = primitive(function)
        defvjp(traced, *map(deferred, rules))
        return traced

    return declare


@_with_gradients(lambda gradient, result, _: gradient * result * (1 - result))
def sigmoid(values: Floats) -> Floats:
    return np.asarray(special.expit(values))


@_with_gradients(lambda gradient, result, vectors: (gradient / result)[..., None] * vectors)
def lengths(vectors: Floats) -> Floats:
    return np.asarray(np.sqrt(np.vecdot(vectors, vectors)) + _SHORTEST)


@_with_gradients(
    lambda gradient, _, objects, query: gradient[:, :, None] * query[:, None, :],
    lambda gradient, _, objects, query: (gradient[:, None, :] @ objects)[:, 0],
)
def products(objects: Floats, query: Floats) -> Floats:
    """Of each act's objects, (acts, slots, features), with its query, (acts, features)."""
    return np.asarray((objects @ query[:, :, None])[:, :, 0])


def _summed_by_row(gradient: Floats, _: Floats, table: Floats, numbers: Ints) -> Floats:
    """Autograd's rule for indexing uses `np.add.at`, which is slow for whole rows."""
    uses = numbers.size
    used = numbers.ravel() % len(table)  # NONE is the last row
    by_use = sparse.csc_array((np.ones(uses, np.float32), used, np.arange(uses + 1)), shape=(len(table), uses))
    return np.asarray(by_use @ gradient.reshape(uses, -1))


@_with_gradients(_summed_by_row)
def rows(table: Floats, numbers: Ints) -> Floats:
    return table[numbers]
