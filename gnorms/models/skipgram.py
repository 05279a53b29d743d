"""Skip-gram with negative sampling, as batched matrix products.

A post is one small product: each word against the post's other words, weighted by the chance that
word2vec's randomly shrunk window would reach them, and against negatives that a few posts share.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import torch

from gnorms.models.device import best_device, training_precision
from gnorms.models.sequences import Sequences

_RATE = 0.04
_SUBSAMPLE = 1e-3
_TOKENS_PER_STEP = 2048
_TOKENS_SHARING_NEGATIVES = 128
_SHARED_NEGATIVES = 32
_MAX_WORD_LOAD = 4.0
_LONGEST_PIECE = 96  # a product grows with the square of its length
_TOKENS_PER_CHUNK = 1_500_000


@dataclass(frozen=True)
class SkipGram:
    dim: int = 300
    window: int = 10
    negative: int = 5
    min_count: int = 10
    epochs: int = 5
    seed: int = 0


def train_skipgram(
    corpus: Sequences,
    counts: np.ndarray,
    options: SkipGram,
    on_progress: Callable[[float], None] = lambda fraction: None,
) -> np.ndarray:
    """(words, dim) vectors. `counts` holds each id's frequency in `corpus`."""
    rng = np.random.default_rng(options.seed)
    trainer = _Trainer(len(counts), options, rng)
    relative = np.maximum(counts, 1) / max(counts.sum(), 1) / _SUBSAMPLE
    keep_chance = (np.sqrt(relative) + 1) / relative
    noise = np.cumsum(counts**0.75)
    total, done = options.epochs * len(corpus.ids), 0
    rows = max(1, _TOKENS_PER_CHUNK * len(corpus) // max(len(corpus.ids), 1))
    # A small corpus takes small steps, or the cap on a word's load would leave it untrained.
    step_tokens = int(np.clip(total // 4000, _TOKENS_SHARING_NEGATIVES, _TOKENS_PER_STEP))
    for _ in range(options.epochs):
        for chunk in corpus.chunks(rows):
            kept = chunk.keep_tokens(rng.random(len(chunk.ids)) < keep_chance[chunk.ids])
            batches = _batches(kept, step_tokens, rng, trainer.device)
            groups = [len(batch) for batch in batches]
            draws = rng.random((sum(groups), _SHARED_NEGATIVES)) * noise[-1]
            negatives = torch.from_numpy(np.searchsorted(noise, draws)).to(trainer.device)
            for step, (batch, drawn) in enumerate(
                zip(batches, negatives.split(groups), strict=False)
            ):
                progress = (done + len(chunk.ids) * step / len(batches)) / total
                trainer.step(batch, drawn, _RATE * max(1 - progress, 1e-3))
            done += len(chunk.ids)
            on_progress(done / max(total, 1))
    return trainer.table[: len(counts)].cpu().numpy().copy()


def _batches(
    chunk: Sequences, step_tokens: int, rng: np.random.Generator, device: torch.device
) -> list[torch.Tensor]:
    """Shuffled (groups, posts, length) ids. A batch has one length, so it needs no padding."""
    pieces = -(-chunk.lengths // _LONGEST_PIECE)
    within = np.arange(pieces.sum()) - np.repeat(np.cumsum(pieces) - pieces, pieces)
    starts = np.repeat(chunk.offsets[:-1], pieces) + within * _LONGEST_PIECE
    lengths = np.diff(starts, append=len(chunk.ids))
    batches: list[torch.Tensor] = []
    for length in np.unique(lengths[lengths > 1]).tolist():
        positions = rng.permutation(starts[lengths == length])[:, None] + np.arange(length)
        posts = torch.from_numpy(chunk.ids[positions]).to(device, torch.int64)
        per_group = max(1, _TOKENS_SHARING_NEGATIVES // length)
        whole = len(posts) - len(posts) % per_group
        if whole:
            grouped = posts[:whole].view(-1, per_group, length)
            batches += grouped.split(max(1, step_tokens // (per_group * length)))
        if whole < len(posts):
            batches.append(posts[None, whole:])
    return [batches[index] for index in rng.permutation(len(batches))]


class _Trainer:
    """Word vectors in the first half of one table, and context vectors in the second."""

    def __init__(self, words: int, options: SkipGram, rng: np.random.Generator) -> None:
        self.device = best_device()
        self.precision = training_precision(self.device)
        self.words, self.negative = words, options.negative
        self.table = torch.zeros(2 * words, options.dim, device=self.device)
        start = (2 * rng.random((words, options.dim), np.float32) - 1) / options.dim
        self.table[:words] = torch.from_numpy(start)
        self.load = torch.zeros(2 * words, device=self.device)
        position = torch.arange(_LONGEST_PIECE, device=self.device)
        distance = (position[:, None] - position).abs()
        self.reach = (1 - (distance - 1) / options.window).clamp(min=0) * (distance > 0)

    def step(self, batch: torch.Tensor, negatives: torch.Tensor, rate: float) -> None:
        groups, _, length = batch.shape
        dim, tokens, low = self.table.shape[1], batch.numel(), self.precision
        rows = torch.cat([batch.flatten(), batch.flatten(), negatives.flatten()])
        rows[tokens:] += self.words
        sizes = [tokens, tokens, negatives.numel()]

        def by_post(values: torch.Tensor) -> torch.Tensor:
            return values.view(-1, length, values.shape[-1])

        def by_group(values: torch.Tensor) -> torch.Tensor:
            return values.view(groups, -1, values.shape[-1])

        gathered = self.table.index_select(0, rows).to(low)
        word, context, noise = gathered.split(sizes)
        weight = self.reach[:length, :length] * rate
        pull = (by_post(word) @ by_post(context).mT).float().neg_().sigmoid_().mul_(weight)
        push = (by_group(word) @ by_group(noise).mT).float().sigmoid_()
        by_post(push).mul_(weight.sum(1, keepdim=True) * (self.negative / _SHARED_NEGATIVES))

        own = pull.sum(2).flatten() + push.sum(2).flatten()
        # A frequent word's gradients add up within a step and would overshoot. The curvature
        # that they meet grows with the squared length of the vectors on the other side.
        word_size, context_size = (v[::16].float().square().sum(1).mean() for v in (word, context))
        loads = torch.cat([own * context_size, pull.sum(1).flatten(), push.sum(1).flatten()])
        loads[tokens:] *= word_size
        damping = (_MAX_WORD_LOAD / self.load.index_add_(0, rows, loads)[rows]).clamp_(max=1)
        self.load.index_fill_(0, rows, 0)

        pull, push = pull.to(low), push.neg_().to(low)
        change = gathered.new_empty(len(rows), dim)
        to_word, to_context, to_noise = change.split(sizes)
        torch.bmm(pull, by_post(context), out=by_post(to_word))
        by_group(to_word).baddbmm_(push, by_group(noise))
        torch.bmm(pull.mT, by_post(word), out=by_post(to_context))
        torch.bmm(push.mT, by_group(word), out=by_group(to_noise))
        self.table.index_add_(0, rows, change.float().mul_(damping[:, None]))
