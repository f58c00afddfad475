"""Broad clusters of phrases, by k-means as in the Relatio paper or by HDBSCAN."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from analytics.entities.embedding import Embedder
from analytics.entities.usage import Usage
from analytics.narratives.options import NarrativeOptions
from schema.errors import HustingsError

_MOST_FITTED = 50_000
_MOST_FITTED_BY_HDBSCAN = 20_000
_PHRASES_PER_CLUSTER = 10
_CHUNK = 20_000


class Trial(NamedTuple):
    clusters: int
    silhouette: float
    samples: list[list[str]]


def _vectors(usages: Sequence[Usage], options: NarrativeOptions, embedder: Embedder) -> np.ndarray:
    if options.embedding == "sif":
        return embedder.embed_by_frequency(usages)
    chunks = (usages[first : first + _CHUNK] for first in range(0, len(usages), _CHUNK))
    return np.concatenate([embedder.embed([usage.phrase for usage in chunk]) for chunk in chunks])


def _kmeans(vectors: np.ndarray, clusters: int) -> np.ndarray:
    from sklearn.cluster import KMeans
    from threadpoolctl import threadpool_limits

    fitted = vectors[:_MOST_FITTED]
    with threadpool_limits(1):  # with more, sums are added in varying order and a rerun can differ
        model = KMeans(min(clusters, len(np.unique(fitted, axis=0))), n_init=1, max_iter=30, random_state=0)
        labels: np.ndarray = model.fit(fitted).predict(vectors)
    return labels


def _hdbscan(vectors: np.ndarray) -> np.ndarray:
    """-1 marks a phrase that fits no cluster."""
    from sklearn.cluster import HDBSCAN

    model = HDBSCAN(min_cluster_size=2, cluster_selection_method="leaf", algorithm="brute", copy=True)
    labels: np.ndarray = model.fit_predict(vectors)
    return labels


def cluster(usages: Sequence[Usage], options: NarrativeOptions, embedder: Embedder) -> Iterator[tuple[str, str]]:
    """Pairs of phrases in one cluster. `usages` come with the most used first."""
    if len(usages) < 3:
        return
    if options.clustering == "hdbscan":
        usages = usages[:_MOST_FITTED_BY_HDBSCAN]
        labels = _hdbscan(_vectors(usages, options, embedder))
    else:
        clusters = options.clusters or min(1000, max(2, len(usages) // _PHRASES_PER_CLUSTER))
        labels = _kmeans(_vectors(usages, options, embedder), clusters)
    leaders: dict[int, str] = {}
    for usage, label in zip(usages, labels.tolist(), strict=True):
        if label >= 0:
            yield leaders.setdefault(label, usage.phrase), usage.phrase


def try_cluster_counts(
    usages: Sequence[Usage], counts: Sequence[int], options: NarrativeOptions, embedder: Embedder
) -> Iterator[Trial]:
    """For each K: the silhouette, and the clusters of the five most used phrases."""
    from sklearn.metrics import silhouette_score

    usages = usages[:_MOST_FITTED]
    counts = counts or sorted(
        {max(2, min(most, len(usages) // size)) for most, size in ((250, 40), (1000, 10), (2000, 5))}
    )
    if max(counts) >= len(usages):
        raise HustingsError(f"There are only {len(usages)} phrases to cluster, too few for K = {max(counts)}.")
    vectors = _vectors(usages, options, embedder)
    for count in counts:
        labels = _kmeans(vectors, count)
        silhouette = silhouette_score(vectors, labels, metric="cosine", sample_size=10_000, random_state=0)
        shown = list(dict.fromkeys(labels.tolist()))[:5]
        samples = [[usages[index].form for index in np.flatnonzero(labels == label)[:6].tolist()] for label in shown]
        yield Trial(count, float(silhouette), samples)
