"""The norms paper's three networks. Each maps right-padded ids to one logit for each text."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from gnorms.models.randomness import Dropout, seeded
from gnorms.models.sequences import Sequences
from gnorms.models.threads import jobs_at_once, side_by_side

_SCORING_ROWS, _ROWS_WORTH_SHARING = 50_000, 20_000
Step = Callable[[torch.Tensor, torch.Tensor], torch.Tensor]  # from ids and lengths
Imbalance = Literal["balanced_batches", "weighted_loss", "ignored"]


@dataclass(frozen=True)
class Design:
    family: str
    units: int = 0
    dropout: float = 0.0
    imbalance: Imbalance = "balanced_batches"
    retrain_vectors: bool = False


PAPER_DESIGNS = {
    "bow_wv": Design("bow_wv"),
    "lstm": Design("lstm", units=125, dropout=0.25),
    "cnn": Design("cnn", units=100, dropout=0.5, imbalance="weighted_loss"),
}


class Network(nn.Module):
    """Id 0 is padding, with a vector of zeros. Only the LSTM reads past `width` tokens."""

    vectors: torch.Tensor
    longest: int | None = None  # tokens that it reads of a text

    def __init__(self, design: Design, vectors: torch.Tensor, width: int) -> None:
        super().__init__()
        self.design, self.width = design, width
        if design.retrain_vectors:
            self.vectors = nn.Parameter(vectors.clone())
        else:
            self.register_buffer("vectors", vectors, persistent=False)

    def arrays(self) -> dict[str, np.ndarray]:
        return {name: values.cpu().numpy() for name, values in self.state_dict().items()}

    def embed(self, ids: torch.Tensor) -> torch.Tensor:
        return functional.embedding(ids, self.vectors, padding_idx=0, sparse=True)

    def embed_fixed_width(self, ids: torch.Tensor) -> torch.Tensor:
        return self.embed(functional.pad(ids, (0, self.width - ids.shape[1])))

    def score_longest_first(self, ids: torch.Tensor, lengths: torch.Tensor) -> torch.Tensor:
        batches = zip(ids.split(self.batch_rows), lengths.split(self.batch_rows), strict=True)
        return torch.cat([self(*batch) for batch in batches])

    @property
    def batch_rows(self) -> int:
        return 16_384 if self.vectors.is_cuda else 512

    def logits(self, texts: Sequences) -> np.ndarray:
        return self.read(texts, self.score_longest_first, ()).double().cpu().numpy()

    def read(self, texts: Sequences, step: Step, shape: tuple[int, ...]) -> torch.Tensor:
        """`step`'s output for each text, in float32 so that it does not depend on the batch."""
        self.eval()
        order = np.argsort(-texts.lengths, kind="stable")
        outputs = self.vectors.new_empty(len(texts), *shape)

        @torch.no_grad()
        def fill(rows: np.ndarray) -> None:
            chunk = texts.take(rows).cut(self.longest)
            ids = torch.from_numpy(chunk.padded()).to(self.vectors.device)
            lengths = torch.from_numpy(chunk.lengths).clamp(min=1)
            outputs[torch.from_numpy(rows)] = step(ids, lengths).float()

        jobs = jobs_at_once() if len(texts) > _ROWS_WORTH_SHARING else 1
        shares = (order[job::jobs] for job in range(jobs))
        chunks = [
            share[start : start + _SCORING_ROWS]
            for share in shares
            for start in range(0, len(share), _SCORING_ROWS)
        ]
        if jobs == 1:
            list(map(fill, chunks))
        else:
            with side_by_side(jobs) as pool:
                list(pool.map(fill, chunks))
        return outputs


class BagOfVectors(Network):
    def __init__(self, design: Design, vectors: torch.Tensor, width: int) -> None:
        super().__init__(design, vectors, width)
        self.output = nn.Linear(width * vectors.shape[1], 1)

    def forward(self, ids: torch.Tensor, lengths: torch.Tensor) -> torch.Tensor:
        return self.output(self.embed_fixed_width(ids).flatten(1)).squeeze(1)


class Lstm(Network):
    def __init__(self, design: Design, vectors: torch.Tensor, width: int) -> None:
        super().__init__(design, vectors, width)
        self.lstm = nn.LSTM(vectors.shape[1], design.units)
        self.head = nn.Sequential(nn.ReLU(), Dropout(design.dropout), nn.Linear(design.units, 1))

    def forward(self, ids: torch.Tensor, lengths: torch.Tensor) -> torch.Tensor:
        states, _ = self.lstm(self.embed(ids.T))
        last = states[lengths - 1, torch.arange(len(ids), device=ids.device)]
        return self.head(last).squeeze(1)

    def score_longest_first(self, ids: torch.Tensor, lengths: torch.Tensor) -> torch.Tensor:
        """Each distinct word passes through the input weights once, and padding is skipped.

        As tanh(x) is 2 sigmoid(2x) - 1, one pass of sigmoid serves all four gates. So the cell is
        kept doubled, and the state halved.
        """
        weights, units = self.lstm.state_dict(), self.design.units
        words, ids = ids.unique(return_inverse=True)
        doubling = self.vectors.new_tensor([1, 1, 2, 1]).repeat_interleave(units)
        bias = weights["bias_ih_l0"] + weights["bias_hh_l0"]
        projected = functional.linear(self.vectors[words], weights["weight_ih_l0"], bias) * doubling
        recurrent = 2 * doubling[:, None] * weights["weight_hh_l0"]
        finished = []
        for batch, length in zip(
            ids.split(self.batch_rows), lengths.split(self.batch_rows), strict=True
        ):
            state, cell = projected.new_zeros(2, len(batch), units)
            running = (length > torch.arange(int(length[0]))[:, None]).sum(1)
            for position, rows in enumerate(running.tolist()):
                gates = projected.index_select(0, batch[:rows, position])
                if position:
                    gates += _product(state[:rows], recurrent)
                keep_in, keep, new, out = gates.sigmoid_().chunk(4, 1)
                cell[:rows].mul_(keep).addcmul_(keep_in, new.sub_(0.5), value=4)
                torch.sigmoid(cell[:rows], out=state[:rows]).sub_(0.5).mul_(out)
            finished.append(self.head(2 * state).squeeze(1))
        return torch.cat(finished)


def _product(values: torch.Tensor, weights: torch.Tensor) -> torch.Tensor:
    """`values @ weights.T`. As a convolution it goes to oneDNN, twice as fast as MKL on AMD."""
    if values.is_cuda or len(values) % 256:  # oneDNN compiles a kernel for each new shape
        return functional.linear(values, weights)
    image = values.view(16, -1, 1, values.shape[1]).permute(0, 3, 1, 2)
    return functional.conv2d(image, weights[:, :, None, None]).permute(0, 2, 3, 1).flatten(0, 2)


class Cnn(Network):
    # The shortest input that leaves one position after three convolutions and poolings.
    MIN_WIDTH = 20

    def __init__(self, design: Design, vectors: torch.Tensor, width: int) -> None:
        super().__init__(design, vectors, max(width, self.MIN_WIDTH))
        filters = design.units
        self.first = nn.ModuleList(nn.Conv1d(vectors.shape[1], filters, size) for size in (4, 5))
        pool = nn.MaxPool1d(2, ceil_mode=True)
        self.rest = nn.Sequential(
            *(nn.ReLU(), pool, nn.Conv1d(2 * filters, filters, 3)),
            *(nn.ReLU(), pool, nn.Conv1d(filters, filters, 2)),
            *(nn.ReLU(), pool, nn.Flatten()),
        )
        features = self.rest(torch.zeros(1, 2 * filters, self.width - 3)).shape[1]
        self.head = nn.Sequential(
            Dropout(design.dropout), nn.Linear(features, 100), nn.ReLU(), nn.Linear(100, 1)
        )

    def forward(self, ids: torch.Tensor, lengths: torch.Tensor) -> torch.Tensor:
        words = self.embed_fixed_width(ids).mT
        four, five = self.first
        phrases = torch.cat([four(words), five(functional.pad(words, (0, 1)))], 1)
        return self.head(self.rest(phrases)).squeeze(1)


def build_network(design: Design, vectors: torch.Tensor, width: int, seed: int = 0) -> Network:
    kind = {"bow_wv": BagOfVectors, "lstm": Lstm, "cnn": Cnn}[design.family]
    with seeded(seed):
        return kind(design, vectors, width).to(vectors.device)
