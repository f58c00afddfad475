"""Results that take too long to work out each time an analyst asks."""

from sqlalchemy import BigInteger, Double, Integer, Table, Text

from schema.base import column, metadata

partisanship_records = Table(
    "partisanship_records",
    metadata,
    column("narrative_id", BigInteger, "The narrative.", index=True),
    column("legislature", Text, "The legislature within which the parties are compared.", nullable=True),
    column("party", Text, "The party to which a positive log_odds leans."),
    column("versus", Text, "The party that it is compared with."),
    column("log_odds", Double, "Log-odds ratio of the two parties' tellings; positive leans to `party`."),
    column("z", Double, "Test of that lean across speakers, which one member's repetition cannot inflate."),
    column("p", Double, "Two-sided p-value of z."),
    column("q", Double, "p corrected for testing every narrative of this pair (Benjamini-Hochberg)."),
    column("z_unclustered", Double, "log_odds over its standard error if every telling were independent."),
    column("party_statements", Integer, "Tellings by `party`."),
    column("versus_statements", Integer, "Tellings by `versus`."),
    column("party_speakers", Integer, "Distinct speakers of `party` who tell it; speeches where none is named."),
    column("versus_speakers", Integer, "The same for `versus`."),
    column("party_total", Integer, "Tellings of all narratives by `party`."),
    column("versus_total", Integer, "Tellings of all narratives by `versus`."),
    column("prior", Double, "Tellings that the Dirichlet prior is worth; 0 for plain log-odds."),
    comment="One narrative and one pair of parties, one way round. The view `narrative_partisanship` gives both.",
)
