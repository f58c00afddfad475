"""The places by which the Congressional Record tells namesakes apart."""

from difflib import get_close_matches

STATES = dict(
    pair.split(" ", 1)
    for pair in (
        "AL Alabama, AK Alaska, AS American Samoa, AZ Arizona, AR Arkansas, CA California, CO Colorado, "
        "CT Connecticut, DE Delaware, DC the District of Columbia, FL Florida, GA Georgia, GU Guam, HI Hawaii, "
        "ID Idaho, IL Illinois, IN Indiana, IA Iowa, KS Kansas, KY Kentucky, LA Louisiana, ME Maine, MD Maryland, "
        "MA Massachusetts, MI Michigan, MN Minnesota, MS Mississippi, MO Missouri, MT Montana, NE Nebraska, "
        "NV Nevada, NH New Hampshire, NJ New Jersey, NM New Mexico, NY New York, NC North Carolina, "
        "ND North Dakota, MP the Northern Mariana Islands, OH Ohio, OK Oklahoma, OR Oregon, PA Pennsylvania, "
        "PR Puerto Rico, RI Rhode Island, SC South Carolina, SD South Dakota, TN Tennessee, TX Texas, UT Utah, "
        "VT Vermont, VI the Virgin Islands, VA Virginia, WA Washington, WV West Virginia, WI Wisconsin, WY Wyoming"
    ).split(", ")
)
_BY_NAME = {name.lower(): name for name in STATES.values()}


def state_name(state: str | None) -> str | None:
    """The full name for an abbreviation or a misprint; any other place as it is."""
    if not state:
        return None
    if state.upper() in STATES or state.lower() in _BY_NAME:
        return STATES.get(state.upper()) or _BY_NAME[state.lower()]
    return next((_BY_NAME[name] for name in get_close_matches(state.lower(), _BY_NAME, 1, 0.85)), state)
