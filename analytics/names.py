"""Find the name that a user means, or say which ones come close."""

from collections.abc import Iterable
from difflib import get_close_matches

from schema.errors import HustingsError

_SHOWN = 8


def unknown(kind: str, given: str, known: Iterable[str]) -> HustingsError:
    """The error for a name that is not among `known`, which come most important first."""
    names = list(dict.fromkeys(known))
    if not names:
        return HustingsError(f'There is no {kind} "{given}": this workspace has no {kind} at all.')
    if len(names) <= _SHOWN:
        return HustingsError(f'There is no {kind} "{given}". Choose from: {"; ".join(names)}.')
    wanted = given.casefold()
    folded = {name.casefold(): name for name in names}
    containing = [name for key, name in folded.items() if wanted in key]
    alike = [folded[key] for key in get_close_matches(wanted, folded, _SHOWN)]
    if close := list(dict.fromkeys(containing[: _SHOWN // 2] + alike + containing))[:_SHOWN]:
        return HustingsError(f'There is no {kind} "{given}". Did you mean: {"; ".join(close)}?')
    return HustingsError(f'There is no {kind} "{given}". Some that exist: {"; ".join(names[:_SHOWN])}.')


def choose(kind: str, given: str, known: Iterable[str]) -> str:
    """The one of `known` that is `given`, whatever its case."""
    names = list(known)
    if given in names:
        return given
    for name in names:
        if name.casefold() == given.strip().casefold():
            return name
    raise unknown(kind, given, names)
