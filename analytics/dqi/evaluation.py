"""How right a model is on the labels that were set aside for evaluation."""

from typing import NamedTuple

from analytics.dqi.codebook import ACCEPTABLE_F1, INDICATORS
from analytics.dqi.labels import Labelled
from analytics.dqi.metrics import Confusion
from analytics.dqi.model import Model, default_model


class Evaluation(NamedTuple):
    indicator: str
    coded: int
    positives: int
    precision: float | None
    precision_low: float | None
    precision_high: float | None
    recall: float | None
    recall_low: float | None
    recall_high: float | None
    f1: float | None
    f1_low: float | None
    f1_high: float | None
    default_f1: float | None
    reaches_070: str


def confusions(model: Model, labelled: Labelled) -> list[Confusion]:
    values = model.predict(labelled.readings).values
    return [Confusion.of(*pair) for pair in zip(labelled.labels.T, values.T, strict=True)]


def _verdict(confusion: Confusion) -> str:
    """`likely` and `unlikely` are for an interval that has the bar inside it."""
    value, low, high = confusion.f1
    if not confusion.positives or value is None or low is None or high is None:
        return "no cases"
    if round(value, 9) >= ACCEPTABLE_F1:
        return "yes" if low >= ACCEPTABLE_F1 else "likely"
    return "no" if high < ACCEPTABLE_F1 else "unlikely"


def evaluate(model: Model, labelled: Labelled) -> list[Evaluation]:
    rows = zip(INDICATORS, confusions(model, labelled), confusions(default_model(), labelled), strict=True)
    return [
        Evaluation(
            name, own.labelled, own.positives, *own.precision, *own.recall, *own.f1, base.f1.value, _verdict(own)
        )
        for name, own, base in rows
        if own.labelled
    ]
