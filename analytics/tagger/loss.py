"""The training loss.

Whatever a sentence has no labels for is learned from a reference tagger. Otherwise fine-tuning on roles alone would
silently spoil the names, and the DQI signals and sentence vectors that the DQI models read.
"""

from collections import Counter
from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn import functional

from analytics.tagger.examples import Example, Labelled, LabelledSpan
from analytics.tagger.labels import DEPS, NAME_KINDS, ROLE_KINDS, TAGS
from analytics.tagger.model import TaggerModel, pad, pad_rows

_WEIGHTS = {"roles": 1, "verbs": 1, "signals": 0.7, "names": 0.5, "heads": 0.25, "tags": 0.2, "deps": 0.15, "vector": 1}
_UNLABELLED = -1


def unknown_labels(examples: Sequence[Example]) -> Counter[str]:
    """Labels that the tagger has no class for. Such words count as unlabelled."""
    unknown: Counter[str] = Counter()
    for labels, _ in examples:
        unknown.update(tag for tag in labels.tags or () if tag not in TAGS)
        unknown.update(dep for dep in labels.deps or () if dep not in DEPS)
        unknown.update(span[0] for span in labels.names or () if span[0] not in NAME_KINDS)
        unknown.update(span[0] for frame in labels.frames or () for span in frame.roles if span[0] not in ROLE_KINDS)
    return unknown


def batch_loss(model: TaggerModel, reference: TaggerModel, examples: Sequence[Example], device: str) -> Tensor:
    labelled = [example.labels for example in examples]
    batch = pad([example.encoded for example in examples], device)
    mask = batch.word_mask
    vector, x = model.encode(batch)

    def table(rows: list[list[int]]) -> Tensor:
        return pad_rows(rows, device, _UNLABELLED, mask.shape[1])

    with torch.no_grad():
        known_vector, known = reference.encode(batch)
        known_heads = reference.head_scores(known, batch)
        heads = table([labels.heads or [] for labels in labelled])
        arcs = torch.where(heads >= 0, heads, known_heads.argmax(-1))
        marked = table([_verb_marks(labels) for labels in labelled])
        verb_targets = torch.where(marked >= 0, marked, reference.predicate(known)[..., 0].sigmoid())
        signal_targets = reference.dqi(known_vector).sigmoid()
        for row, labels in enumerate(labelled):
            if labels.dqi is not None:
                signal_targets[row] = torch.tensor(labels.dqi)

    binary = functional.binary_cross_entropy_with_logits
    tags = table([_classes(labels.tags, TAGS) for labels in labelled])
    deps = table([_classes(labels.deps, DEPS) for labels in labelled])
    names = table([_bio(labels.names, NAME_KINDS, len(labels.words)) for labels in labelled])
    losses = {
        "vector": functional.mse_loss(vector, known_vector),
        "signals": binary(model.dqi(vector), signal_targets),
        "verbs": binary(model.predicate(x)[..., 0][mask], verb_targets[mask]),
        "tags": _cross_entropy(model.tag(x), tags, reference.tag(known), mask),
        "names": _cross_entropy(model.name(x), names, reference.name(known), mask),
        "heads": _cross_entropy(model.head_scores(x, batch), heads, known_heads, mask),
        "deps": _cross_entropy(model.dep_scores(x, arcs), deps, reference.dep_scores(known, arcs), mask),
    }
    places = ((verb_targets > 0.5) & mask).nonzero()
    if len(places):
        sentences, verbs = places.unbind(1)
        losses["roles"] = _cross_entropy(
            model.role_scores(x, batch, sentences, verbs),
            table([_role_classes(labelled[row], verb) for row, verb in places.tolist()]),
            reference.role_scores(known, batch, sentences, verbs),
            mask[sentences],
        )
    return torch.stack([_WEIGHTS[name] * loss for name, loss in losses.items()]).sum()


def _cross_entropy(scores: Tensor, classes: Tensor, reference_scores: Tensor, mask: Tensor) -> Tensor:
    """Over the words in `mask`: against each word's class, or the reference's distribution where it has none."""
    classes = classes[mask]
    labelled = functional.one_hot(classes.clamp(min=0), scores.shape[-1])
    targets = torch.where(classes[:, None] >= 0, labelled, reference_scores[mask].softmax(-1))
    return -(targets * scores[mask].log_softmax(-1).masked_fill(targets == 0, 0)).sum(-1).mean()


def _classes(values: list[str] | None, known: list[str]) -> list[int]:
    return [known.index(value) if value in known else _UNLABELLED for value in values or ()]


def _bio(spans: list[LabelledSpan] | None, kinds: list[str], words: int) -> list[int]:
    if spans is None:
        return []
    classes = [0] * words
    for label, start, end in spans:
        begin, inside = (
            (2 * kinds.index(label) + 1, 2 * kinds.index(label) + 2) if label in kinds else (_UNLABELLED,) * 2
        )
        classes[start:end] = [begin] + [inside] * (end - start - 1)
    return classes


def _verb_marks(labels: Labelled) -> list[int]:
    if labels.frames is None:
        return []
    verbs = {frame.predicate for frame in labels.frames}
    return [word in verbs for word in range(len(labels.words))]


def _role_classes(labels: Labelled, verb: int) -> list[int]:
    roles = next((frame.roles for frame in labels.frames or () if frame.predicate == verb), None)
    return _bio(roles, ROLE_KINDS, len(labels.words))
