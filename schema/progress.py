"""How a long stage tells its caller where it is."""

from collections.abc import Callable

Progress = Callable[[str, int, int], None]
"""Called with what is being done, the units done and the units in all."""


def no_progress(task: str, done: int, total: int) -> None:
    """For callers that show none."""
