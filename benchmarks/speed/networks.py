"""The networks, beside the same layers trained plainly: padded batches, in float32."""

import copy
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

import numpy as np
import torch
from torch import nn
from torch.nn import functional
from torch.nn.utils import rnn

from benchmarks.bias_calibration import corpus_of
from benchmarks.speed.timing import Row, timed
from gnorms.models.bilstm import UNITS, BiLstm
from gnorms.models.confounds import Confounds
from gnorms.models.demotion import demote, divergence_from_uniform
from gnorms.models.device import best_device
from gnorms.models.families.attentive import CLASSIFIER, DEMOTION
from gnorms.models.metrics import auc
from gnorms.models.networks import PAPER_DESIGNS, build_network
from gnorms.models.sequences import Labelled, Sequences
from gnorms.models.store import ModelStore
from gnorms.models.threads import jobs_at_once, side_by_side
from gnorms.models.training import SCHEDULE, Trainer, descend
from gnorms.norms.examples import Examples
from gnorms.simulate.replies import SCENARIOS, Conversations
from gnorms.store.study import StudyFolder
from gnorms.warehouse import connection

CPU = torch.device("cpu")


def tensors(data: Labelled) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor]:
    arrays = (
        data.texts.padded().astype(np.int64),
        data.texts.lengths,
        data.labels.astype(np.float32),
    )
    return tuple(map(torch.from_numpy, arrays))


def examples_and_vectors(folder: StudyFolder) -> tuple[Examples, torch.Tensor]:
    """The paper profile's texts of both years, in five folds."""
    store = ModelStore(folder.stage("paper_models") / "models")
    columns = "masked, label, text_id % 5 as fold, validation_slice"
    rows = connection.select(folder, "paper_texts", columns, "text_id", "pair = 'gender'")
    texts = store.vocabulary.encode(rows["masked"].combine_chunks())
    return Examples.of(texts, rows), store.context().vectors().cpu()


def lstm_training(folder: StudyFolder, steps: int = 500) -> Iterator[Row]:
    """Four folds, as one fold's AUC is too noisy to compare. Ours train side by side, as in a
    study, and the peer's in turn on every core."""
    examples, vectors = examples_and_vectors(folder)
    data, design = Labelled(examples.texts, examples.labels), PAPER_DESIGNS["lstm"]
    schedule = replace(SCHEDULE, max_epochs=1, checks_per_epoch=1, min_epoch_steps=steps)

    def ours(network: nn.Module, train: Labelled, test: Labelled, rng: np.random.Generator) -> None:
        Trainer(network, train, test, schedule, rng).run()

    def plainly(
        network: nn.Module, train: Labelled, test: Labelled, rng: np.random.Generator
    ) -> None:
        ids, lengths, labels = tensors(train)
        pools = [np.flatnonzero(train.labels == label) for label in (0, 1)]
        batches = (
            np.concatenate([rng.choice(pool, schedule.batch_size // 2) for pool in pools])
            for _ in range(steps)
        )
        losses = (
            functional.binary_cross_entropy_with_logits(
                network(ids[rows], lengths[rows]), labels[rows]
            )
            for rows in batches
        )
        descend([torch.optim.Adam(network.parameters(), schedule.learning_rate)], losses)

    def auc_after(fit: Callable, fold: int) -> float:
        train, test = (data.take(np.flatnonzero((examples.fold == fold) == own)) for own in (0, 1))
        network = build_network(design, vectors, 0, fold)
        fit(network, train, test, np.random.default_rng(fold))
        return auc(test.labels, network.logits(test.texts))

    torch.optim.Adam([torch.zeros(1)])  # the first optimiser imports much of torch
    with side_by_side(jobs_at_once()) as pool:
        seconds, reached = timed(lambda: [*pool.map(partial(auc_after, ours), range(4))])
    peer, peer_reached = timed(lambda: [auc_after(plainly, fold) for fold in range(4)])
    quality = f"AUC {np.mean(reached):.3f} against {np.mean(peer_reached):.3f}"
    step = f"LSTM training, four folds of {steps} steps"
    yield Row(step, "Padded `nn.LSTM`, float32", seconds, peer, 2, quality)


def lstm_scoring(folder: StudyFolder) -> Iterator[Row]:
    examples, vectors = examples_and_vectors(folder)
    texts = examples.texts.take(np.resize(np.arange(len(examples.texts)), 100_000))
    network = build_network(PAPER_DESIGNS["lstm"], vectors.to(best_device()), 0).eval()
    ids = torch.from_numpy(texts.padded()).to(network.vectors.device)
    batches = list(zip(ids.split(512), torch.from_numpy(texts.lengths).split(512), strict=True))
    with torch.no_grad():
        peer, stock = timed(
            lambda: torch.cat([network(*batch) for batch in batches]).cpu().numpy(), 2
        )
    ours, logits = timed(lambda: network.logits(texts), 2)
    quality = f"Equal to {np.abs(stock - logits).max():.0e}"
    yield Row("LSTM scoring, 100,000 posts", "The same", ours, peer, 3, quality)


class StockEncoder(nn.Module):
    """The trained network's weights, in a packed bidirectional `nn.LSTM` with dense gradients."""

    def __init__(self, trained: BiLstm) -> None:
        super().__init__()
        self.rows, self.embedding = (
            trained.rows,
            nn.Embedding.from_pretrained(trained.vectors.detach().clone(), False, 0),
        )
        self.lstm = nn.LSTM(UNITS, UNITS, bidirectional=True)
        backward = {
            f"{name}_reverse": values for name, values in trained.backward.state_dict().items()
        }
        self.lstm.load_state_dict(trained.onward.state_dict() | backward)
        self.attention, self.head = copy.deepcopy((trained.attention, trained.head))

    def forward(self, ids: torch.Tensor, lengths: torch.Tensor) -> torch.Tensor:
        packed = rnn.pack_padded_sequence(
            self.embedding(self.rows[ids.T]), lengths, enforce_sorted=False
        )
        states, _ = rnn.pad_packed_sequence(self.lstm(packed)[0])
        padding = torch.arange(len(states))[:, None, None] >= lengths[:, None]
        return (self.attention(states).masked_fill(padding, -torch.inf).softmax(0) * states).sum(0)


def demotion(_: StudyFolder) -> Iterator[Row]:
    """One cycle of the paper's schedule, on simulated replies."""
    corpus = corpus_of(Conversations(SCENARIOS["bias"], posts_each=12))
    data, rows = Labelled(corpus.replies, corpus.reply_label), corpus.replies_in("train")
    train, validation, test = (
        data.take(corpus.replies_in(split)) for split in ("train", "validation", "test")
    )
    cycles, addressees = replace(DEMOTION, count=1), corpus.reply_addressee[rows]

    def plainly(trained: BiLstm) -> StockEncoder:
        encoder, (ids, lengths, labels) = StockEncoder(trained), tensors(train)
        words = Sequences(trained.rows.numpy()[train.texts.ids], train.texts.offsets)
        targets = Confounds.fit(words, addressees, len(trained.vectors), CPU).of(words)
        adversaries = nn.ModuleList(
            nn.Sequential(nn.Dropout(0.2), nn.Linear(2 * UNITS, targets.shape[1])) for _ in range(2)
        )

        def adversary_loss(batch: torch.Tensor) -> torch.Tensor:
            with torch.no_grad():
                encoded = encoder(ids[batch], lengths[batch])
            return sum(
                functional.cross_entropy(one(encoded), targets[batch]) for one in adversaries
            )

        def encoder_loss(batch: torch.Tensor) -> torch.Tensor:
            encoded = encoder(ids[batch], lengths[batch])
            guessing = functional.binary_cross_entropy_with_logits(
                encoder.head(encoded).squeeze(1), labels[batch]
            )
            return guessing + divergence_from_uniform(
                torch.cat([one(encoded) for one in adversaries])
            )

        for module, loss, epochs in (
            (adversaries, adversary_loss, cycles.adversary_epochs),
            (encoder, encoder_loss, cycles.encoder.max_epochs),
        ):
            batches = (
                batch
                for _ in range(epochs)
                for batch in torch.randperm(len(ids)).split(cycles.encoder.batch_size)
            )
            descend(
                [torch.optim.Adam(module.parameters(), cycles.encoder.learning_rate)],
                map(loss, batches),
            )
        return encoder

    rng = np.random.default_rng(0)
    trainer = Trainer(
        BiLstm.for_texts(train.texts, len(corpus.is_content), 1, 0),
        train,
        validation,
        CLASSIFIER,
        rng,
    )
    trainer.run()
    ours, demoted = timed(
        lambda: demote(trainer.best(), train, addressees, validation, cycles, rng)
    )
    peer, stock = timed(lambda: plainly(trainer.best()))
    with torch.no_grad():
        peer_reached = auc(test.labels, stock.head(stock(*tensors(test)[:2])).squeeze(1).numpy())
    quality = f"AUC {auc(test.labels, demoted.logits(test.texts)):.3f} against {peer_reached:.3f}"
    step = f"Demotion, one cycle on {len(rows):,} simulated replies"
    yield Row(step, "The paper's schedule, plainly", ours, peer, 3, quality)
