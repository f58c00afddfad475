"""Dates as people and spreadsheets write them."""

import datetime
import re
from collections.abc import Callable, Iterable

from dateutil import parser

_MISSING = {"", "-", "na", "n/a", "nan", "nat", "null", "none", "#n/a"}
_TIME = r"(?:[T ,]+\d{1,2}:\d\d.*)?"
_YEAR_FIRST = re.compile(rf"(\d{{4}})(?:[-/. ](\d\d?)(?:[-/. ](\d\d?))?)?{_TIME}")
_COMPACT = re.compile(r"(\d{4})(\d\d)(\d\d)(?:T?\d{6}Z?)?")
_EITHER_ORDER = re.compile(rf"(\d\d?)[-/. ] ?(\d\d?)[-/. ] ?(\d{{4}}|\d\d){_TIME}")
_SPREADSHEET_EPOCH = datetime.date(1899, 12, 30)


def is_missing(value: str) -> bool:
    return value.strip().lower() in _MISSING


class DateColumn:
    """Reads one column's dates. The first that could be day-first or month-first has the whole column settle it."""

    def __init__(self, order: str | None, column: Callable[[], Iterable[str]]) -> None:
        self._order, self._column = order, column
        self._known: dict[str, datetime.date | None] = {}

    def read(self, value: str) -> datetime.date | None:
        """Raises a ValueError whose message is for the user."""
        if value not in self._known:
            numbers = _EITHER_ORDER.fullmatch(value.strip())
            order = self._settled_order() if numbers else ""
            try:
                self._known[value] = _ordered(numbers, order) if numbers else parse_date(value)
            except ValueError, ArithmeticError:
                hint = f" in the order {order} (see --date-order)" if order else "; write it as 2024-03-31"
                raise ValueError(f"{value[:60]!r} is not a date{hint}") from None
        return self._known[value]

    def _settled_order(self) -> str:
        if self._order is None:
            ambiguous = None
            for value in self._column():
                if numbers := _EITHER_ORDER.fullmatch(value.strip()):
                    first, second = int(numbers[1]), int(numbers[2])
                    if max(first, second) > 12:
                        self._order = "dmy" if first > 12 else "mdy"
                        return self._order
                    ambiguous = ambiguous or (value if first != second else None)
            if ambiguous:
                raise ValueError(
                    f"the date {ambiguous!r} is ambiguous, and no other date shows whether the day or the month "
                    "comes first. Say which with --date-order dmy or --date-order mdy"
                )
            self._order = "dmy"
        return self._order


def _ordered(numbers: re.Match[str], order: str) -> datetime.date:
    parts = dict(zip(order, map(int, numbers.groups()), strict=True))
    return _in_century(datetime.date(parts["y"] + 2000 * (parts["y"] < 100), parts["m"], parts["d"]), parts["y"] < 100)


def _in_century(date: datetime.date, two_digit_year: bool) -> datetime.date:
    """Nothing has been said in the future."""
    return date.replace(year=date.year - 100) if two_digit_year and date.year > datetime.date.today().year else date


def parse_date(value: str) -> datetime.date | None:
    """A date whose order is plain. A year or a month alone stands for its first day."""
    value = re.sub(r"^(\d+)\.0$", r"\1", value.strip())
    if is_missing(value):
        return None
    if numbers := _YEAR_FIRST.fullmatch(value) or _COMPACT.fullmatch(value):
        return datetime.date(*(int(number or 1) for number in numbers.groups()))
    if re.fullmatch(r"\d{5}([.,]\d+)?", value):
        return _SPREADSHEET_EPOCH + datetime.timedelta(days=int(value[:5]))
    if re.fullmatch(r"-?(\d{9,10}|\d{12,13})(\.\d+)?", value):
        seconds = float(value) / (1000 if abs(float(value)) >= 1e11 else 1)
        return datetime.date(1970, 1, 1) + datetime.timedelta(seconds=seconds)
    if len(value) > 60 or not re.search(r"(?i)jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec", value):
        raise ValueError(f"{value[:60]!r} is not a date")
    first, second = (parser.parse(value, default=datetime.datetime(year, 1, 1), ignoretz=True) for year in (4, 8))
    if first != second:
        raise ValueError(f"{value!r} has no year")
    return _in_century(first.date(), not re.search(r"\d{4}", value))
