"""The legislatures that ParlaMint and Akoma Ntoso name by a country's code."""

_NAMES = dict(
    pair.split(" ", 1)
    for pair in (
        "AT Austria, BA Bosnia and Herzegovina, BE Belgium, BG Bulgaria, CA Canada, CZ Czechia, DE Germany, "
        "DK Denmark, EE Estonia, ES Spain, ES-CT Catalonia, ES-GA Galicia, ES-PV Basque Country, FI Finland, "
        "FR France, GB United Kingdom, GR Greece, HR Croatia, HU Hungary, IE Ireland, IL Israel, IS Iceland, "
        "IT Italy, KE Kenya, LT Lithuania, LV Latvia, NL Netherlands, NO Norway, PL Poland, PT Portugal, "
        "RS Serbia, SE Sweden, SI Slovenia, TR Turkey, UA Ukraine, UK United Kingdom, US United States, ZA South Africa"
    ).split(", ")
)


def country_name(code: str | None) -> str | None:
    return _NAMES.get(code.upper(), code.upper()) if code else None
