"""One name for each party. The same letter means different parties in different countries."""

from ingest.people.labels import fold

_PARTIES = {
    "us": {
        "Democrat": "d, dem, dems, democrats, democratic, dfl, democratic farmer labor",
        "Republican": "r, rep, repub, gop, republicans",
        "Independent": "i, id",
        "Libertarian": "l",
    },
    "uk": {
        "Conservative": "con, cons, conservatives, tory, conservative and unionist",
        "Labour": "lab, labour co operative, labour co op, lab co op, labour and co operative, labour cooperative",
        "Liberal Democrat": "ld, ldem, lib dem, libdem, liberal democrats",
        "Scottish National Party": "snp",
        "Democratic Unionist Party": "dup",
        "Ulster Unionist Party": "uup",
        "Social Democratic and Labour Party": "sdlp, social democratic labour",
        "UK Independence Party": "ukip",
        "Plaid Cymru": "pc",
        "Sinn Féin": "sf",
        "Green": "gp",
        "Crossbench": "cb, xb, crossbencher",
        "Speaker": "spk",
        "Deputy Speaker": "cwm, dcwm",
    },
    "ca": {
        "Conservative": "cpc, con, cons, conservatives, conservative party of canada, pcc",
        "Liberal": "lib, lpc, liberals, liberal party of canada",
        "New Democratic Party": "ndp, npd, new democrat, new democrats",
        "Bloc Québécois": "bq, bloc",
        "Green": "gp, pv, gpc, green party of canada",
        "Progressive Conservative": "pc",
        "Independent Conservative": "cons ind, ind cons",
        "People's Party": "ppc",
        "Canadian Alliance": "ca",
        "Reform": "ref",
        "Forces et Démocratie": "fd",
        "Co-operative Commonwealth Federation": "ccf",
        "Groupe parlementaire québécois": "gpq",
        "Québec debout": "qd",
        "Independent": "ind",
    },
}
_LEGISLATURES = {
    "us": "united states, united states of america, us, usa, u s, u s a, congress, us congress, u s congress, "
    "united states congress, us house, us senate, u s house, u s senate, us house of representatives",
    "uk": "united kingdom, uk, u k, gb, great britain, uk parliament, westminster, scotland, wales",
    "ca": "canada, parliament of canada, ontario, yukon, british columbia, alberta, manitoba, nova scotia",
}
_COUNTRIES = {name: country for country, names in _LEGISLATURES.items() for name in names.split(", ")}


def _key(party: str) -> str:
    return fold(party).removeprefix("the ").removesuffix(" party")


_NAMES = {
    country: {_key(spelling): name for name, others in parties.items() for spelling in (name, *others.split(", "))}
    for country, parties in _PARTIES.items()
}


def party_names(legislature: str | None, labels: set[str]) -> dict[str, str | None]:
    """The name for each of the party labels used in one legislature."""
    country = _COUNTRIES.get(fold(legislature or "").removeprefix("the "))
    if legislature is None and _look_american({_key(label) for label in labels}):
        country = "us"
    known = {"ind": "Independent", "independent": "Independent"} | _NAMES.get(country or "", {})
    # Of a party's spellings, prefer ordinary capitals and then the shortest, whichever was loaded first.
    for label in sorted(labels, key=lambda label: (label.islower(), label.isupper(), len(label), label)):
        known.setdefault(_key(label), label)
    return {label: known[_key(label)] if fold(label) else None for label in labels}


def is_canadian_party(label: str) -> bool:
    return _key(label) in _NAMES["ca"]


def _look_american(keys: set[str]) -> bool:
    named = [_NAMES["us"].get(key) for key in keys]
    return 2 * sum(name in ("Democrat", "Republican") for name in named) > len(named) or (
        "Democrat" in named and "Republican" in named
    )
