"""The tagger in torch, for training and for GPUs. `graph.py` holds the same model for ONNX Runtime."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from transformers import BertConfig, BertModel

from analytics.tagger import weights as sizes
from analytics.tagger.labels import LABELS
from analytics.tagger.pieces import Encoded
from analytics.tagger.weights import HEAD_WIDTH, OFFSETS, ROLE_ATTENTION_HEADS, WIDTH, load_weights, offset_table


class Padded(NamedTuple):
    """Sentences side by side. The masks are true where there is a piece, or a word."""

    pieces: Tensor
    shapes: Tensor
    piece_mask: Tensor
    firsts: Tensor
    word_mask: Tensor
    offsets: Tensor


def pad_rows(rows: Sequence[Sequence[int]], device: str, filler: int = 0, width: int = 0) -> Tensor:
    table = np.full((len(rows), width or max(map(len, rows))), filler, dtype=np.int64)
    for target, row in zip(table, rows, strict=True):
        target[: len(row)] = row
    return torch.from_numpy(table).to(device)


def pad(sentences: Sequence[Encoded], device: str) -> Padded:
    pieces = pad_rows([sentence.pieces for sentence in sentences], device, -1)
    shapes = pad_rows([sentence.shapes for sentence in sentences], device)
    firsts = pad_rows([sentence.firsts for sentence in sentences], device)
    offsets = torch.from_numpy(offset_table(firsts.shape[1])).to(device)
    return Padded(pieces.clamp(min=0), shapes, pieces >= 0, firsts, firsts > 0, offsets)


def batches_by_length(sentences: Sequence[Encoded], pieces: int) -> list[list[int]]:
    """Positions of sentences of like length, each batch holding at most `pieces` once padded."""
    batches: list[list[int]] = []
    for position in sorted(range(len(sentences)), key=lambda position: len(sentences[position].pieces)):
        if not batches or (len(batches[-1]) + 1) * len(sentences[position].pieces) > pieces:
            batches.append([])
        batches[-1].append(position)
    return batches


class RoleBlock(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.norm1 = nn.LayerNorm(HEAD_WIDTH)
        self.qkv = nn.Linear(HEAD_WIDTH, 3 * HEAD_WIDTH)
        self.offset = nn.Embedding(OFFSETS, ROLE_ATTENTION_HEADS)
        self.out = nn.Linear(HEAD_WIDTH, HEAD_WIDTH)
        self.norm2 = nn.LayerNorm(HEAD_WIDTH)
        self.up = nn.Linear(HEAD_WIDTH, 2 * HEAD_WIDTH)
        self.down = nn.Linear(2 * HEAD_WIDTH, HEAD_WIDTH)

    def forward(self, y: Tensor, word_mask: Tensor, offsets: Tensor) -> Tensor:
        query, key, value = self.qkv(self.norm1(y)).unflatten(-1, (3, ROLE_ATTENTION_HEADS, -1)).permute(2, 0, 3, 1, 4)
        nearness = (sizes.ROLE_OFFSET_SCALE * self.offset(offsets)).permute(2, 0, 1).to(query.dtype)
        bias = torch.where(word_mask[:, None, None, :], nearness, -torch.inf).contiguous()
        attended = functional.scaled_dot_product_attention(query, key, value, attn_mask=bias)
        y = y + self.out(attended.transpose(1, 2).flatten(2))
        return y + self.down(self.up(self.norm2(y)).relu())


class TaggerModel(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        config = BertConfig(
            vocab_size=sizes.VOCABULARY,
            hidden_size=WIDTH,
            num_hidden_layers=sizes.LAYERS,
            num_attention_heads=sizes.ATTENTION_HEADS,
            intermediate_size=sizes.FEED_FORWARD,
            max_position_embeddings=sizes.POSITIONS,
        )
        self.encoder = BertModel(config, add_pooling_layer=False)
        self.shape = nn.Embedding(sizes.SHAPES, WIDTH)
        self.tag = nn.Linear(WIDTH, len(LABELS["tags"]))
        self.name = nn.Linear(WIDTH, len(LABELS["names"]))
        self.predicate = nn.Linear(WIDTH, 1)
        self.dqi = nn.Linear(WIDTH, len(LABELS["dqi"]))

        self.child = nn.Linear(WIDTH, HEAD_WIDTH)
        self.parent = nn.Linear(WIDTH, HEAD_WIDTH)
        self.arc_offset = nn.Linear(WIDTH, OFFSETS)
        self.dep_hidden = nn.Linear(2 * WIDTH, HEAD_WIDTH)
        self.dep = nn.Linear(HEAD_WIDTH, len(LABELS["deps"]))

        self.word = nn.Linear(WIDTH, HEAD_WIDTH)
        self.verb = nn.Linear(WIDTH, HEAD_WIDTH)
        self.word_gate = nn.Linear(WIDTH, HEAD_WIDTH)
        self.verb_gate = nn.Linear(WIDTH, HEAD_WIDTH)
        self.distance = nn.Embedding(OFFSETS, HEAD_WIDTH)
        self.blocks = nn.ModuleList([RoleBlock()])
        self.norm = nn.LayerNorm(HEAD_WIDTH)
        self.role = nn.Linear(HEAD_WIDTH, len(LABELS["roles"]))

        # Untrained, these must not disturb a pretrained encoder or blind the attention.
        for table in (self.shape, self.get_submodule("blocks.0.offset")):
            nn.init.zeros_(table.get_parameter("weight"))

    @classmethod
    def load(cls, weights: Path | None) -> TaggerModel:
        model = cls()
        model.load_state_dict({name: torch.from_numpy(tensor) for name, tensor in load_weights(weights).items()})
        return model.eval()

    def encode(self, batch: Padded) -> tuple[Tensor, Tensor]:
        """Each sentence's vector, and each word's."""
        embedded = self.encoder.embeddings.word_embeddings(batch.pieces) + self.shape(batch.shapes)
        output = self.encoder(inputs_embeds=embedded, attention_mask=batch.piece_mask).last_hidden_state
        return output[:, 0], _select(output, batch.firsts)

    def head_scores(self, x: Tensor, batch: Padded) -> Tensor:
        """By sentence, word and candidate head."""
        affinity = (self.child(x) * HEAD_WIDTH**-0.5) @ self.parent(x).transpose(1, 2)
        scores = affinity + self.arc_offset(x).gather(2, batch.offsets.expand(len(x), -1, -1))
        return scores.masked_fill(~batch.word_mask[:, None, :], -torch.inf)

    def dep_scores(self, x: Tensor, heads: Tensor) -> Tensor:
        return self.dep(self.dep_hidden(torch.cat([x, _select(x, heads)], dim=-1)).relu())

    def role_scores(self, x: Tensor, batch: Padded, sentences: Tensor, verbs: Tensor) -> Tensor:
        """By verb, word and class, for the verbs at the words `verbs` of the rows `sentences`."""
        verb = x[sentences, verbs][:, None]
        y = self.word(x)[sentences] + self.verb(verb) + self.word_gate(x)[sentences] * self.verb_gate(verb)
        y = y + self.distance(batch.offsets[verbs])
        for block in self.blocks:
            y = block(y, batch.word_mask[sentences], batch.offsets)
        return self.role(self.norm(y))


def _select(vectors: Tensor, positions: Tensor) -> Tensor:
    return vectors.gather(1, positions[..., None].expand(-1, -1, vectors.shape[-1]))
