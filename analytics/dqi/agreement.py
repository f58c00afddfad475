"""How far coders agree on the speeches that several of them coded."""

from collections import defaultdict
from itertools import combinations
from typing import NamedTuple

import numpy as np

from analytics.dqi.codebook import INDICATORS
from analytics.dqi.metrics import cohen_kappa, krippendorff_alpha
from schema.database import Connection


class Agreement(NamedTuple):
    indicator: str
    coders: str
    speeches: int
    agreement: float
    krippendorff_alpha: float | None
    cohen_kappa: float | None


def _among(indicator: str, coders: list[str], units: list[dict[str, int]]) -> Agreement | None:
    codes = [[unit[coder] for coder in coders if coder in unit] for unit in units]
    shared = [unit for unit in codes if len(unit) > 1]
    if not shared:
        return None
    return Agreement(
        indicator,
        " and ".join(coders) if len(coders) == 2 else "all",
        len(shared),
        sum(len(set(unit)) == 1 for unit in shared) / len(shared),
        krippendorff_alpha((unit.count(0), unit.count(1)) for unit in shared),
        cohen_kappa(*np.array(shared).T) if len(coders) == 2 else None,
    )


def measure_agreement(conn: Connection, sample_id: int | None = None) -> list[Agreement]:
    """For each indicator, a row for each pair of coders and, with more than two, one for all together."""
    units: dict[str, dict[int, dict[str, int]]] = defaultdict(lambda: defaultdict(dict))
    query = "SELECT indicator, item_id, coder, value FROM dqi_labels WHERE sample_id = coalesce(%s::bigint, sample_id)"
    for indicator, item_id, coder, value in conn.execute(query, (sample_id,)):
        units[indicator][item_id][coder] = value
    rows = []
    for indicator in INDICATORS:
        shared = [unit for unit in units[indicator].values() if len(unit) > 1]
        coders = sorted({coder for unit in shared for coder in unit})
        groups = [coders] * (len(coders) > 2) + [list(pair) for pair in combinations(coders, 2)]
        rows += [row for group in groups if (row := _among(indicator, group, shared))]
    return rows
