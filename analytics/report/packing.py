"""Tables in the form that the page reads; `unpack` in page/data.js is the other half."""

import base64
import gzip
import json
from typing import Any

from analytics.queries import Answer


def packed(table: Answer) -> dict[str, Any]:
    """Column by column, with each distinct text stored once, which is far smaller and quicker to parse than rows."""
    columns: dict[str, Any] = {}
    for name in table.columns:
        values = table.values(name)
        if isinstance(next((value for value in values if value is not None), 0), int | float | list):
            columns[name] = values
        else:
            codes = {value: code for code, value in enumerate(dict.fromkeys(values))}
            columns[name] = {"values": list(codes), "codes": [codes[value] for value in values]}
    return columns


def compressed(data: Any) -> str:
    """As base64, no speech can close the element that holds it."""
    text = json.dumps(data, separators=(",", ":"), ensure_ascii=False, allow_nan=False, default=str)
    return base64.b64encode(gzip.compress(text.encode(), compresslevel=6, mtime=0)).decode()
