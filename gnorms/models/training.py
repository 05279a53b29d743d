"""The training loop that every network shares."""

import copy
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import torch
from torch.nn import functional

from gnorms.models.device import training_precision
from gnorms.models.metrics import auc
from gnorms.models.networks import Design, Network, build_network
from gnorms.models.sequences import Sequences

_BATCHES_SORTED_TOGETHER = 20
_MAX_VALIDATION_ROWS = 20_000


@dataclass(frozen=True)
class Schedule:
    batch_size: int = 100
    learning_rate: float = 2e-3
    max_epochs: int = 5
    checks_per_epoch: int = 10
    min_gain: float = 0.001  # in validation AUC, within one epoch
    min_epoch_steps: int = 200  # a small corpus would stop before it had learnt


SCHEDULE = Schedule()


@dataclass(frozen=True)
class Labelled:
    texts: Sequences
    labels: np.ndarray

    def take(self, rows: np.ndarray) -> "Labelled":
        return Labelled(self.texts.take(rows), self.labels[rows])


def train_network(
    design: Design,
    vectors: torch.Tensor,
    width: int,
    train: Labelled,
    validation: Labelled,
    seed: int,
) -> Network:
    """Train on the device that `vectors` is on, and return the state that validated best."""
    device, rng, schedule = vectors.device, np.random.default_rng(seed), SCHEDULE
    validation = validation.take(rng.permutation(len(validation.labels))[:_MAX_VALIDATION_ROWS])
    epoch_steps = max(len(train.labels) // schedule.batch_size, schedule.min_epoch_steps)
    batches = _batches(train, design, schedule.batch_size, rng, device)
    share = train.labels.mean()
    rare_class_weight = (1 - share) / share if design.imbalance == "weighted_loss" else 1.0
    weight = torch.tensor(rare_class_weight, dtype=torch.float32, device=device)
    precision = training_precision(device)

    with torch.random.fork_rng([device] if device.type == "cuda" else []):
        torch.manual_seed(seed)
        network = build_network(design, vectors, width)
        optimisers = _optimisers(network, schedule.learning_rate)
        best_state, best_auc, bar, checks_since_gain = {}, -1.0, -1.0, 0
        for _ in range(schedule.max_epochs * schedule.checks_per_epoch):
            network.train()
            for _ in range(epoch_steps // schedule.checks_per_epoch):
                ids, lengths, labels = next(batches)
                with torch.autocast(device.type, torch.bfloat16, precision == torch.bfloat16):
                    logits = network(ids, lengths)
                functional.binary_cross_entropy_with_logits(
                    logits.float(), labels, pos_weight=weight
                ).backward()
                for optimiser in optimisers:
                    optimiser.step()
                    optimiser.zero_grad()
            reached = auc(validation.labels, network.logits(validation.texts))
            if reached > best_auc:
                best_state, best_auc = copy.deepcopy(network.state_dict()), reached
            checks_since_gain += 1
            if reached >= bar:
                bar, checks_since_gain = reached + schedule.min_gain, 0
            if checks_since_gain == schedule.checks_per_epoch:
                break
    network.load_state_dict(best_state)
    return network.eval()


def _optimisers(network: Network, rate: float) -> list[torch.optim.Optimizer]:
    dense = [values for name, values in network.named_parameters() if name != "vectors"]
    optimisers: list[torch.optim.Optimizer] = [torch.optim.Adam(dense, rate, fused=True)]
    if network.design.retrain_vectors:
        optimisers.append(torch.optim.SparseAdam([network.vectors], rate))
    return optimisers


def _batches(
    train: Labelled, design: Design, size: int, rng: np.random.Generator, device: torch.device
) -> Iterator[tuple[torch.Tensor, torch.Tensor, torch.Tensor]]:
    """Endless batches of texts of about one length, so that little time goes on padding."""
    lengths = train.texts.lengths
    if design.imbalance == "balanced_batches":
        pools = [np.flatnonzero(train.labels == label) for label in (0, 1)]
    else:
        pools = [np.arange(len(lengths))]
    streams = [_draws(pool, _BATCHES_SORTED_TOGETHER * (size // len(pools)), rng) for pool in pools]
    ids = torch.from_numpy(train.texts.padded()).to(device)
    device_lengths = torch.from_numpy(lengths).to(device)
    labels = torch.from_numpy(train.labels.astype(np.float32)).to(device)
    for drawn in zip(*streams, strict=True):
        by_length = [rows[np.argsort(lengths[rows], kind="stable")] for rows in drawn]
        table = np.hstack([rows.reshape(_BATCHES_SORTED_TOGETHER, -1) for rows in by_length])
        table = rng.permutation(table)
        for rows, longest in zip(
            torch.from_numpy(table).to(device), lengths[table].max(1), strict=True
        ):
            yield ids[rows, :longest].long(), device_lengths[rows], labels[rows]


def _draws(pool: np.ndarray, count: int, rng: np.random.Generator) -> Iterator[np.ndarray]:
    """`count` rows at a time, going through the whole pool before any row comes again."""
    waiting = pool[:0]
    while True:
        while len(waiting) < count:
            waiting = np.concatenate([waiting, rng.permutation(pool)])
        yield waiting[:count]
        waiting = waiting[count:]
