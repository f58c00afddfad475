"""Choosing what runs the model."""

import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import Protocol

from analytics.tagger.decoding import Scores
from analytics.tagger.options import TaggerOptions
from analytics.tagger.pieces import Encoded
from schema.errors import HustingsError


class Backend(Protocol):
    pieces_at_once: int
    """How much to give `score` in one call."""

    def score(self, sentences: Sequence[Encoded]) -> list[Scores]: ...


def uses_cuda(options: TaggerOptions) -> bool:
    """With a scheduler, `auto` means the CPU: this machine's GPU says nothing about the workers'."""
    if options.device != "auto":
        return options.device == "cuda"
    if options.scheduler or not shutil.which("nvidia-smi"):  # spares the import of torch
        return False
    import torch

    return torch.cuda.is_available()


def number_format(options: TaggerOptions) -> str:
    if options.precision == "full":
        return "float32"
    return "float16" if uses_cuda(options) else "int8"


def open_backend(options: TaggerOptions, cache: Path) -> Backend:
    if not uses_cuda(options):
        from analytics.tagger.onnx_backend import OnnxBackend

        return OnnxBackend(options.weights, options.precision == "fast", cache)

    from analytics.tagger.torch_backend import TorchBackend

    return TorchBackend(options.weights, cuda_device(), options.precision == "fast")


def free_gpu_memory() -> int:
    import torch

    return torch.cuda.mem_get_info(torch.device(cuda_device(), 0))[0]


def cuda_device() -> str:
    import torch

    if not torch.cuda.is_available():
        raise HustingsError("The tagger's device is set to cuda, but torch finds no GPU. Set it to auto or cpu.")
    return "cuda"
