"""The replay buffer: the recent training samples of one frame."""

from collections import deque
from collections.abc import Iterator
from pathlib import Path

import numpy
import torch
from torch import Tensor

from device import DEVICE
from messages import WORD_BYTES
from network import CHANCES
from run import LOG

REUSE = 4
"""How often a sample is trained on, on average."""
WINDOW_SHARE = 0.2
"""The share of all samples so far that counts as recent."""


class ReplayBuffer:
    """A ring of samples on the device. A file mirrors it as it fills, for the run's next call."""

    def __init__(self, side: int, batch: int, capacity: int, mirror: Path) -> None:
        self.area, self.batch, self.mirror = side * side, batch, mirror
        self.ring = torch.zeros(capacity, 2 * self.area + CHANCES, dtype=torch.int32, device=DEVICE)
        self.row_bytes = WORD_BYTES * self.ring.shape[1]
        self.inbox: deque[bytes] = deque()
        self.received = self.trained = 0
        self.end = torch.zeros((), dtype=torch.int64, device=DEVICE)
        self.window = torch.ones((), device=DEVICE)
        grid = torch.arange(self.area, device=DEVICE).view(side, side)
        turns = [face.rot90(k).flatten() for face in (grid, grid.T) for k in range(4)]
        self.symmetries = torch.stack(turns)
        mirror.touch()

    def take_in(self) -> None:
        """Moves the samples that the lanes have left in the inbox to the ring and its mirror."""
        if not self.inbox:
            return
        data = bytearray().join(self.inbox.popleft() for _ in range(len(self.inbox)))
        rows = torch.frombuffer(data, dtype=torch.int32).view(-1, self.ring.shape[1])
        places = torch.arange(self.received, self.received + len(rows), device=DEVICE)
        self.ring[places % len(self.ring)] = rows.to(DEVICE)
        self.received += len(rows)
        self.move_window()
        with self.mirror.open("r+b") as file:
            for slot, count in self.newest_slots(len(rows)):
                file.seek(slot * self.row_bytes)
                file.write(rows[:count].numpy().data)
                rows = rows[count:]

    def restore(self, received: int, trained: int) -> None:
        """Reads back the window as it was when the buffer had these counts."""
        if self.mirror.stat().st_size < min(received, len(self.ring)) * self.row_bytes:
            LOG.warning("%s is cut short, so its samples are given up", self.mirror)
            return
        self.received, self.trained = received, trained
        for slot, count in self.newest_slots(self.move_window()):
            words = count * self.ring.shape[1]
            rows = numpy.fromfile(self.mirror, numpy.int32, words, offset=slot * self.row_bytes)
            self.ring[slot : slot + count].copy_(torch.from_numpy(rows).view(count, -1))

    def move_window(self) -> int:
        """Tells the device which samples are recent, and returns how many are."""
        window = int(40 * self.batch + WINDOW_SHARE * self.received)
        window = min(window, self.received, len(self.ring))
        self.end.fill_(self.received)
        self.window.fill_(window)
        return window

    def newest_slots(self, samples: int) -> Iterator[tuple[int, int]]:
        """Where the newest `samples` lie in the ring: the first slot and the length of each run."""
        while samples:
            slot = (self.received - samples) % len(self.ring)
            count = min(samples, len(self.ring) - slot)
            yield slot, count
            samples -= count

    def steps_due(self) -> int:
        return int(REUSE * self.received - self.trained) // self.batch

    def draw(self) -> tuple[Tensor, Tensor, Tensor]:
        """Features, policy targets and value targets, each sample under a random symmetry."""
        ages = (torch.rand(self.batch, device=DEVICE) * self.window).long()
        rows = self.ring[(self.end - 1 - ages) % len(self.ring)]
        words, policy, chances = rows.split([self.area, self.area, CHANCES], 1)
        order = self.symmetries[torch.randint(8, (self.batch,), device=DEVICE)]
        policy = policy.gather(1, order).view(torch.float32)
        return words.gather(1, order), policy, chances.view(torch.float32)
