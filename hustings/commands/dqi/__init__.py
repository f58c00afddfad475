"""`hustings dqi`."""

import click

from hustings.commands.dqi import answers, coding, models


@click.group(
    commands=[
        *(answers.shares, answers.lengths),
        *(coding.sample, coding.samples, coding.code, coding.import_, coding.agreement),
        *(models.train, models.evaluate, models.curve, models.features, models.models, models.use, models.rollback),
    ]
)
def dqi() -> None:
    """Discourse quality: shares and means, and coding, training and evaluation.

    Every speech is scored already: start with `shares`. To check or adapt the model, draw a `sample`, `code` it or
    `import` the filled-in file, then `evaluate` and `train`.
    """
