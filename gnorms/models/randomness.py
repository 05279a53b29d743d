"""Networks that train on several threads, and still repeat exactly."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

import torch
from torch import nn

_SEEDING = threading.RLock()  # all threads share torch's generator


@contextmanager
def seeded(seed: int) -> Iterator[None]:
    """For building a network, on the CPU. The caller's own random numbers are not disturbed."""
    with _SEEDING, torch.random.fork_rng([]):
        torch.default_generator.manual_seed(seed)
        yield


class Dropout(nn.Module):
    """It has a generator of its own, so training draws nothing from torch's."""

    def __init__(self, rate: float) -> None:
        super().__init__()
        self.kept, self.seed = 1 - rate, int(torch.randint(2**62, ()))
        self.generator: torch.Generator | None = None

    def forward(self, values: torch.Tensor) -> torch.Tensor:
        if not self.training:
            return values
        if self.generator is None or self.generator.device != values.device:
            self.generator = torch.Generator(values.device).manual_seed(self.seed)
        draws = torch.rand(values.shape, generator=self.generator, device=values.device)
        return values * (draws < self.kept) / self.kept
