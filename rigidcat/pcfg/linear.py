"""Linear equations `x = b + M x`, where the matrix M has weights and so no negative entry.

Gaussian elimination then needs no pivoting. Without it, a solution only ever adds, so even its
tiniest numbers are accurate.
"""

from typing import TYPE_CHECKING, Literal

import numpy as np

if TYPE_CHECKING:
    from scipy.sparse import csc_array
    from scipy.sparse.linalg import SuperLU

Order = Literal["MMD_AT_PLUS_A", "NATURAL"]
"""SuperLU's names for the order of elimination: the least connected first, or as it stands."""

_SINGULAR = 1e-14


def factored(matrix: "csc_array[np.float64]", order: Order = "MMD_AT_PLUS_A") -> "SuperLU | None":
    """The LU factors of `I - M`; `None` if the sum `I + M + M² + …` diverges.

    The sum converges just if all the pivots are positive.

    Raises:
        MemoryError: The factors do not fit.
    """
    factors = _factors(matrix, order)
    if factors is None:
        _require_room(matrix, order)
        return None
    return factors if (factors.U.diagonal() > _SINGULAR).all() else None


def _factors(matrix: "csc_array[np.float64]", order: Order) -> "SuperLU | None":
    """The factors, with pivots from the diagonal; `None` if one is 0 or memory is short."""
    from scipy.sparse.linalg import splu

    try:
        return splu(matrix, order, diag_pivot_thresh=0.0, options={"SymmetricMode": True})
    except RuntimeError:  # SciPy has this one class for both.
        return None


def _require_room(matrix: "csc_array[np.float64]", order: Order) -> None:
    """Factor a matrix of the same shape whose diagonal is too heavy for a pivot to be 0."""
    regular = matrix.copy()
    regular.data[:] = 1
    regular.setdiag(matrix.shape[0] + 1)
    if _factors(regular, order) is None:
        raise MemoryError
