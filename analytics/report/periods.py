"""The periods that the page can filter by. Its tests and intervals are worked out beforehand for each."""

from collections.abc import Collection
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from analytics.filters import Filters, parse_period

MOST_PERIODS = 30
_YEARS_IN_PERIOD = (1, 5, 10, 25, 100, 1000)
_YEARS_FILTERED_MONTHLY = 2
_YEARS_TRENDED_MONTHLY = 4


class Period(NamedTuple):
    label: str
    since: date
    until: date

    def narrowing(self, filters: Filters) -> Filters:
        return replace(filters, since=self.since, until=self.until)


def _span(days: Collection[date]) -> int:
    return max(days).year - min(days).year + 1 if days else 0


def trend_unit(days: Collection[date]) -> str:
    """The step of a trend in discourse quality. Every period is made of whole steps."""
    return "month" if _span(days) <= _YEARS_TRENDED_MONTHLY else "year"


def choose_periods(days: Collection[date], filters: Filters) -> list[Period]:
    """The shortest periods of which there are few enough, cut to the report's own dates; none if there is only one."""
    if _span(days) <= _YEARS_FILTERED_MONTHLY:
        periods = [Period(month, *parse_period(month)) for month in sorted({day.isoformat()[:7] for day in days})]
    else:
        for length in _YEARS_IN_PERIOD:
            starts = sorted({day.year - day.year % length for day in days})
            if len(starts) <= MOST_PERIODS:
                break
        periods = [_years(start, length, days) for start in starts]
    cut = [
        Period(label, max(since, filters.since or since), min(until, filters.until or until))
        for label, since, until in periods
    ]
    return cut if len(cut) > 1 else []


def _years(start: int, length: int, days: Collection[date]) -> Period:
    first, last = max(start, min(days).year), min(start + length - 1, max(days).year)
    return Period(str(first) if first == last else f"{first}–{last}", date(first, 1, 1), date(last, 12, 31))


def period_numbers(days: Collection[date], periods: list[Period]) -> dict[date, int]:
    return {day: n for day in days for n, period in enumerate(periods) if period.since <= day <= period.until}
