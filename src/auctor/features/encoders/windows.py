"""Texts as windows of tokens that an encoder can take. Nothing is cut off."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
import torch
from tokenizers import Tokenizer

from auctor.algorithms.compiled import Array


@dataclass(frozen=True)
class Windows:
    """A text's windows are consecutive and about equally long, and it has at least one."""

    tokens: list[Array]
    """With the special tokens that begin and end each window."""
    offsets: list[Array]
    """Where in its text each token's last character is. A special token has its neighbour's."""
    owners: Array
    padding: int

    @classmethod
    def cut(cls, texts: Sequence[str], tokenizer: Tokenizer, size: int, padding: int) -> Self:
        framed = tokenizer.encode("a")
        inside = np.flatnonzero(np.logical_not(framed.special_tokens_mask))
        opening, closing = framed.ids[: inside[0]], framed.ids[inside[-1] + 1 :]
        tokens, offsets, owners = [], [], []
        for owner, text in enumerate(texts):
            # Stray surrogates, which the tokenizer refuses, become question marks.
            found = tokenizer.encode(text.encode("utf-8", "replace").decode(), add_special_tokens=False)
            ids, places = found.ids or [padding], [max(end - 1, 0) for _, end in found.offsets] or [0]
            count = -(-len(ids) // (size - len(opening) - len(closing)))
            for place in range(count):
                part = slice(len(ids) * place // count, len(ids) * (place + 1) // count)
                own = places[part]
                tokens.append(np.array(opening + ids[part] + closing, np.int32))
                offsets.append(np.array(own[:1] * len(opening) + own + own[-1:] * len(closing), np.int32))
                owners.append(owner)
        return cls(tokens, offsets, np.array(owners, np.int64), padding)

    @cached_property
    def lengths(self) -> Array:
        return np.array([len(tokens) for tokens in self.tokens], np.int64)

    @cached_property
    def text_lengths(self) -> Array:
        return np.bincount(self.owners, self.lengths)

    def padded(self, rows: Array) -> dict[str, torch.Tensor]:
        lengths = self.lengths[rows]
        is_token = np.arange(lengths.max()) < lengths[:, None]
        tokens = np.full(is_token.shape, self.padding, np.int64)
        tokens[is_token] = np.concatenate([self.tokens[row] for row in rows])
        return {"tokens": torch.from_numpy(tokens), "is_token": torch.from_numpy(is_token)}

    def pooled(self, vectors: Array) -> Array:
        """Each text's mean over its tokens, from each window's."""
        shares = (self.lengths / self.text_lengths[self.owners]).astype(vectors.dtype)
        return np.add.reduceat(vectors * shares[:, None], np.flatnonzero(np.diff(self.owners, prepend=-1)))
