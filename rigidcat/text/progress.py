"""Progress on a terminal, and silence in a pipe."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeAlias

Progress: TypeAlias = Callable[[int], object]
"""Called with the number of units done since the last call."""


def silent(_done: int) -> None:
    """The progress that nobody watches."""


@contextmanager
def progress_bar(unit: str, total: int | None = None) -> Iterator[Progress]:
    """A bar on standard error that shows once the work has taken a second."""
    if not sys.stderr.isatty():
        yield silent
        return
    from tqdm import tqdm

    with tqdm(total=total, unit=f" {unit}", unit_scale=True, delay=1, leave=False) as bar:
        yield bar.update
