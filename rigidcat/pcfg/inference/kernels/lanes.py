"""The chart's innermost steps, each on a vector of eight neighbouring lanes.

The plain functions say what the steps mean. numba does not turn loops this short into vector
instructions, so `vectors` writes them out.
"""

from typing import TypeAlias

from rigidcat._runtime.jit import Floats
from rigidcat.pcfg.inference.semirings import Semiring

LANES = 8

Vector: TypeAlias = list[float]


def load(numbers: Floats, place: int) -> Vector:
    """The vector that begins at a place."""
    return list(numbers[place : place + LANES])


def store(numbers: Floats, place: int, vector: Vector) -> None:
    """Write a vector from a place on."""
    for lane, number in enumerate(vector):
        numbers[place + lane] = number


def add_scaled(semiring: Semiring, total: Vector, vector: Vector, weight: float) -> Vector:
    """A total, plus a vector times a weight."""
    plus, times = semiring.plus, semiring.times
    return [plus(old, times(new, weight)) for old, new in zip(total, vector, strict=True)]


def dot(semiring: Semiring, first: Vector, second: Vector) -> float:
    """The sum of the products of two vectors' lanes. It is added by halves, as `vectors` does."""
    numbers = list(map(semiring.times, first, second))
    while len(numbers) > 1:
        half = len(numbers) // 2
        numbers = list(map(semiring.plus, numbers[:half], numbers[half:]))
    return numbers[0]
