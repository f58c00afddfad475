"""Put the page's files, Vega and a report's contents into one HTML document."""

import base64
import hashlib
import json
from functools import cache
from pathlib import Path
from string import Template

from analytics.report.contents import Contents
from analytics.report.packing import compressed

PAGE = Path(__file__).with_name("page")


@cache
def _vega() -> str:
    import vl_convert

    return vl_convert.javascript_bundle("window.vegaEmbed = vegaEmbed;")


def _import_map() -> str:
    """Lets the page's modules import one another by name, though there are no files to fetch."""
    sources = {path.name: base64.b64encode(path.read_bytes()).decode() for path in sorted(PAGE.glob("*.js"))}
    return json.dumps({"imports": {name: f"data:text/javascript;base64,{code}" for name, code in sources.items()}})


def render(contents: Contents) -> str:
    scripts = {"vega": _vega(), "import_map": _import_map(), "start": 'import "main.js";'}
    digests = (base64.b64encode(hashlib.sha256(script.encode()).digest()).decode() for script in scripts.values())
    return Template((PAGE / "index.html").read_text(encoding="utf-8")).substitute(
        scripts,
        script_hashes=" ".join(f"'sha256-{digest}'" for digest in digests),
        style=(PAGE / "style.css").read_text(encoding="utf-8"),
        figures=compressed(contents.figures),
        texts=compressed(contents.texts),
    )
