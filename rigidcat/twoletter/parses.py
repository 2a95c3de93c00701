"""Parsing a string into copies of `sigma` and `tau` (Sect. 3.3)."""

import attrs

from rigidcat.errors import InvalidValueError


@attrs.frozen
class Parse:
    """A string as the lengths of the runs of `tau` before, between and after its `sigma`."""

    sigma: str
    tau: str
    runs: tuple[int, ...]

    def __attrs_post_init__(self) -> None:
        if min(self.runs, default=-1) < 0:
            raise InvalidValueError("a parse has one or more runs, none of them negative")

    def __str__(self) -> str:
        """The parse in symbols, such as `τ σ τ^12`."""
        runs = [f" τ^{run} " if run > 3 else " τ " * run for run in self.runs]
        return " ".join("σ".join(f" {run} " for run in runs).split())


def left_parse(string: str, tau: str, sigma_length: int) -> Parse | None:
    """Match `tau` from the left wherever it fits; whatever is in the way must be `sigma`.

    Examples:
        >>> print(left_parse("babbabbabab", "bab", 2), "|", right_parse("babbabbabab", "bab", 2))
        τ τ τ σ | τ τ σ τ
    """
    if not 0 < sigma_length <= len(tau):
        raise InvalidValueError("sigma is at least one letter long, and no longer than tau")
    sigma, runs = greedy_runs(string, tau, sigma_length)
    return Parse(sigma, tau, tuple(runs)) if runs else None


def right_parse(string: str, tau: str, sigma_length: int) -> Parse | None:
    """The mirror image of `left_parse`."""
    mirror = left_parse(string[::-1], tau[::-1], sigma_length)
    return mirror and Parse(mirror.sigma[::-1], tau, mirror.runs[::-1])


def greedy_runs(string: str, tau: str, sigma_length: int) -> tuple[str, list[int]]:
    """The `sigma` and the runs of the left parse; no runs if there is none."""
    sigma, runs, run, at, end, step = "", [], 0, 0, len(string), len(tau)
    while at < end:
        if string[at : at + step] == tau:
            run += 1
            at += step
        else:
            other = string[at : at + sigma_length]
            if other != sigma and (sigma or len(other) < sigma_length):
                return sigma, []
            sigma = other
            runs.append(run)
            run = 0
            at += sigma_length
    runs.append(run)
    return sigma, runs


def runs_of(string: str, sigma: str, tau: str) -> list[int]:
    """The runs of the one parse into these words; none if there is no such parse."""
    if len(tau) == 1:  # Every letter is a word, so nothing needs matching.
        runs = list(map(len, string.split(sigma)))
        return runs if sum(runs) == string.count(tau) else []
    # From the left, `tau` is matched too eagerly if it can begin with `sigma` and run on.
    if (sigma + tau).startswith(tau):
        found, runs = greedy_runs(string[::-1], tau[::-1], len(sigma))
        return runs[::-1] if found[::-1] in ("", sigma) else []
    found, runs = greedy_runs(string, tau, len(sigma))
    return runs if found in ("", sigma) else []
