"""Whisper's text decoder in numpy.

CTranslate2 can only transcribe freely or score whole given sentences. Searching a grammar needs the
next token's odds after many beginnings that share their own beginnings: a tree, grown a level at a time.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

Array: TypeAlias = NDArray[np.float32]

HEAD_WIDTH = 64
MOST_NODES = 768
ROOT = -1


class Decoder:
    """The weights."""

    def __init__(self, folder: Path) -> None:
        # Mapped, because most of the vocabulary is in other languages and is never touched.
        self.embeddings: NDArray[np.float16] = np.load(folder / "embeddings.npy", mmap_mode="r")
        with safe_open(folder / "decoder.safetensors", "np") as file:
            names = file.keys()
            self.weights: dict[str, Array] = {
                name: file.get_tensor(name).astype(np.float32) for name in names
            }
        self.layers = [f"layers.{n}" for n in range(sum(name.endswith("fc1.bias") for name in names))]

    def linear(self, name: str, rows: Array) -> Array:
        """Apply one of the dense layers."""
        product = (self.weights[f"{name}.weight"] @ rows.T).T
        return product if name.endswith("k_proj") else product + self.weights[f"{name}.bias"]

    def norm(self, name: str, rows: Array) -> Array:
        """Apply one of the layer normalisations."""
        centred = rows - rows.mean(axis=1, keepdims=True)
        spread = np.sqrt((centred * centred).mean(axis=1, keepdims=True) + 1e-5)
        scaled: Array = centred / spread * self.weights[f"{name}.weight"]
        return scaled + self.weights[f"{name}.bias"]

    def heads(self, name: str, rows: Array) -> Array:
        """A dense layer's output as (head, row, feature)."""
        return np.ascontiguousarray(self.linear(name, rows).reshape(len(rows), -1, HEAD_WIDTH).swapaxes(0, 1))


class TokenTree:
    """Texts being tried against one utterance. Each node is a token, and attends to its ancestors."""

    def __init__(self, decoder: Decoder, audio: Array) -> None:
        self._decoder = decoder
        self._audio = {
            layer: [decoder.heads(f"{layer}.encoder_attn.{part}_proj", audio) for part in "kv"]
            for layer in decoder.layers
        }
        shape = (2, audio.shape[1] // HEAD_WIDTH, MOST_NODES, HEAD_WIDTH)
        self._text = {layer: np.empty(shape, np.float32) for layer in decoder.layers}
        self._ancestors = np.zeros((MOST_NODES, MOST_NODES), bool)
        self.size = 0

    def grow(self, parents: Sequence[int], tokens: Sequence[int]) -> Array:
        """Add a node for each token, numbered from `size`, and return the states that predict the next."""
        decoder, first, last = self._decoder, self.size, self.size + len(tokens)
        for node, parent in enumerate(parents, first):
            if parent != ROOT:
                self._ancestors[node] = self._ancestors[parent]
            self._ancestors[node, node] = True
        self.size = last
        seen = self._ancestors[first:last, :last]
        mask = np.where(seen, np.float32(0), np.float32(-np.inf))
        rows = decoder.embeddings[list(tokens)] + decoder.weights["embed_positions.weight"][seen.sum(1) - 1]
        for layer in decoder.layers:
            keys, values = self._text[layer][:, :, :last]
            normed = decoder.norm(f"{layer}.self_attn_layer_norm", rows)
            keys[:, first:] = decoder.heads(f"{layer}.self_attn.k_proj", normed)
            values[:, first:] = decoder.heads(f"{layer}.self_attn.v_proj", normed)
            rows += self._attend(f"{layer}.self_attn", normed, keys, values, mask)
            normed = decoder.norm(f"{layer}.encoder_attn_layer_norm", rows)
            rows += self._attend(f"{layer}.encoder_attn", normed, *self._audio[layer])
            normed = decoder.norm(f"{layer}.final_layer_norm", rows)
            rows += decoder.linear(f"{layer}.fc2", _gelu(decoder.linear(f"{layer}.fc1", normed)))
        return decoder.norm("layer_norm", rows)

    def _attend(self, name: str, rows: Array, keys: Array, values: Array, mask: Array | float = 0.0) -> Array:
        queries = self._decoder.heads(f"{name}.q_proj", rows) * HEAD_WIDTH**-0.5
        scores = queries @ keys.swapaxes(1, 2) + mask
        shares = np.exp(scores - scores.max(axis=2, keepdims=True))
        mixed = shares @ values / shares.sum(axis=2, keepdims=True)
        return self._decoder.linear(f"{name}.out_proj", mixed.swapaxes(0, 1).reshape(len(rows), -1))


def _gelu(x: Array) -> Array:
    gate: Array = 1 + np.tanh(0.7978846 * (x + 0.044715 * x * x * x))
    return 0.5 * x * gate
