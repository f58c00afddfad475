"""Training the tagger, or fine-tuning it."""

import json
import logging
import random
import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import torch
from safetensors.torch import load_file, save_file
from transformers import get_linear_schedule_with_warmup

from analytics.hub import MINILM_WEIGHTS, fetch, file_sha256
from analytics.tagger.backends import cuda_device, uses_cuda
from analytics.tagger.examples import Example, read_examples
from analytics.tagger.labels import LABELS_FILE, PACKAGED_WEIGHTS
from analytics.tagger.loss import batch_loss, unknown_labels
from analytics.tagger.model import TaggerModel, batches_by_length
from analytics.tagger.options import TaggerOptions
from analytics.tagger.pieces import PieceEncoder
from analytics.tagger.weights import WEIGHTS_FILE, weights_file
from schema.errors import HustingsError
from schema.progress import Progress, no_progress

log = logging.getLogger(__name__)

_MINILM_LAYERS = (0, 1, 3, 5)
_HEAD_RATE_FACTOR = 2.5
_WARM_UP_SHARE = 0.06


class Recipe(NamedTuple):
    from_scratch: bool
    epochs: int
    learning_rate: float
    batch_pieces: int
    seed: int


def train(
    files: Sequence[Path],
    out: Path,
    recipe: Recipe,
    options: TaggerOptions,
    cache: Path,
    progress: Progress = no_progress,
) -> list[float]:
    """Write new weights to the folder `out`, and return each epoch's mean loss."""
    if out.exists() and (not out.is_dir() or any(out.iterdir())):
        raise HustingsError(f"{out} already exists. Name a new or empty folder for the weights.")
    examples = read_examples(files, PieceEncoder(cache))
    if unknown := unknown_labels(examples):
        commonest = ", ".join(f"{label} ({count})" for label, count in unknown.most_common(8))
        log.info("The tagger has no class for %d labels, which are left out: %s", unknown.total(), commonest)

    torch.manual_seed(recipe.seed)
    device = cuda_device() if uses_cuda(options) else "cpu"
    reference = TaggerModel.load(options.weights).requires_grad_(False).to(device)
    model = (_untrained(cache) if recipe.from_scratch else TaggerModel.load(options.weights)).to(device)
    record = recipe._asdict() | {
        "reference": file_sha256(weights_file(options.weights)),
        "files": [{"name": path.name, "sha256": file_sha256(path)} for path in files],
    }

    out.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=out.parent) as folder:  # made first: an unwritable place fails at once
        losses = _fit(model, reference, examples, recipe, device, progress)
        _save(model, record | {"losses": losses}, Path(folder) / "weights").replace(out)
    return losses


def _untrained(cache: Path) -> TaggerModel:
    model = TaggerModel()
    pretrained = load_file(fetch(MINILM_WEIGHTS, cache))

    def source(name: str) -> str:
        if not name.startswith("encoder.layer."):
            return name
        _, _, layer, rest = name.split(".", 3)
        return f"encoder.layer.{_MINILM_LAYERS[int(layer)]}.{rest}"

    model.encoder.load_state_dict({name: pretrained[source(name)] for name in model.encoder.state_dict()})
    return model


def _fit(
    model: TaggerModel, reference: TaggerModel, examples: list[Example], recipe: Recipe, device: str, progress: Progress
) -> list[float]:
    def draw_batches() -> list[list[int]]:
        shuffler.shuffle(examples)  # so that sentences of one length meet different neighbours
        batches = batches_by_length([example.encoded for example in examples], recipe.batch_pieces)
        return shuffler.sample(batches, len(batches))

    shuffler = random.Random(recipe.seed)
    heads = [value for name, value in model.named_parameters() if not name.startswith("encoder.")]
    optimizer = torch.optim.AdamW(model.encoder.parameters(), lr=recipe.learning_rate, fused=True)
    optimizer.add_param_group({"params": heads, "lr": _HEAD_RATE_FACTOR * recipe.learning_rate})
    steps = len(draw_batches())
    total = steps * recipe.epochs
    schedule = get_linear_schedule_with_warmup(optimizer, int(_WARM_UP_SHARE * total), total)

    model.train()
    losses = []
    for epoch in range(recipe.epochs):
        summed = 0.0
        for step, batch in enumerate(draw_batches(), 1):
            loss = batch_loss(model, reference, [examples[position] for position in batch], device)
            if not loss.isfinite():
                raise HustingsError("Training diverged, and nothing was written. Set a lower learning rate.")
            optimizer.zero_grad()
            loss.backward()
            torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
            optimizer.step()
            schedule.step()
            summed += loss.item()
            progress("Training", epoch * steps + step, total)
        losses.append(summed / steps)
        log.info("Epoch %d of %d: loss %.3f", epoch + 1, recipe.epochs, losses[-1])
    return losses


def _save(model: TaggerModel, record: dict[str, Any], folder: Path) -> Path:
    folder.mkdir()
    save_file({name: value.half().cpu() for name, value in model.state_dict().items()}, folder / WEIGHTS_FILE)
    shutil.copyfile(PACKAGED_WEIGHTS / LABELS_FILE, folder / LABELS_FILE)
    shutil.copymode(folder / LABELS_FILE, folder / WEIGHTS_FILE)  # safetensors ignores the umask
    (folder / "training.json").write_text(json.dumps(record, indent=2), encoding="utf-8")
    return folder
