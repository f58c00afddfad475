"""The places by which the Congressional Record tells namesakes apart."""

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


def state_name(state: str | None) -> str | None:
    return STATES.get(state.upper(), state) if state else None
