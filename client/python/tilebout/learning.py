"""The classic game on NumPy arrays, for training.

A cell holds the rank of its tile: 0 if it is empty, 1 for a 2, 11 for a 2048.
A direction is its place in `tilebout.DIRECTIONS`.
"""

try:
    from ._batch import Batch, Slides, slide_each_way
    from ._environment import Environment
except ModuleNotFoundError as error:
    if error.name != "numpy":
        raise
    raise ModuleNotFoundError(
        "tilebout.learning needs NumPy: install numpy with pip, or Debian's "
        "python3-numpy", name="numpy") from None

__all__ = ["Batch", "Environment", "Slides", "slide_each_way"]
