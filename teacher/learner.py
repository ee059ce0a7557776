"""Training: a window of recent samples for each frame, and Muon with Adam on the weights."""

from collections import deque
from functools import partial

import torch
from torch import Tensor

from device import DEVICE, PRECISION, Queue
from network import CHANCES, Network

REUSE = 4
"""How often a sample is trained on, on average."""
WINDOW_SHARE = 0.2
"""The share of all samples so far that counts as recent."""
VALUE_WEIGHT = 1.5
MUON_RATE, ADAM_RATE, WEIGHT_DECAY = 5e-3, 1e-3, 0.04
WARM_UP_STEPS = 100
AVERAGED_STEPS = 100


class Replay:
    """The recent samples of one frame, in a ring on the device."""

    def __init__(self, side: int, batch: int, capacity: int) -> None:
        self.area, self.batch = side * side, batch
        self.ring = torch.zeros(capacity, 2 * self.area + CHANCES, dtype=torch.int32, device=DEVICE)
        self.inbox: deque[bytearray] = deque()
        self.received = self.trained = 0
        self.end = torch.zeros((), dtype=torch.int64, device=DEVICE)
        self.window = torch.ones((), device=DEVICE)
        grid = torch.arange(self.area, device=DEVICE).view(side, side)
        turns = [face.rot90(k).flatten() for face in (grid, grid.T) for k in range(4)]
        self.symmetries = torch.stack(turns)

    def take_in(self) -> None:
        """Moves the samples that the lanes have left in the inbox to the ring."""
        if not self.inbox:
            return
        data = bytearray().join(self.inbox.popleft() for _ in range(len(self.inbox)))
        rows = torch.frombuffer(data, dtype=torch.int32).view(-1, self.ring.shape[1])
        places = torch.arange(self.received, self.received + len(rows), device=DEVICE)
        self.ring[places % len(self.ring)] = rows.to(DEVICE)
        self.received += len(rows)
        self.end.fill_(self.received)
        window = 40 * self.batch + WINDOW_SHARE * self.received
        self.window.fill_(min(window, self.received, len(self.ring)))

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


def divergence(logits: Tensor, target: Tensor) -> Tensor:
    """The mean Kullback-Leibler divergence. A target of all zeros counts for nothing."""
    return (torch.xlogy(target, target) - target * logits.log_softmax(1)).sum(1).mean()


def orthogonalise(matrices: Tensor) -> Tensor:
    """Muon's Newton-Schulz iteration (Jordan et al., 2024), on a stack of wide matrices."""
    x = (matrices / (matrices.norm(dim=(1, 2), keepdim=True) + 1e-12)).to(PRECISION)
    for _ in range(5):
        gram = x @ x.mT
        x = torch.baddbmm(
            x, torch.baddbmm(gram, gram, gram, beta=-4.775, alpha=2.0315), x, beta=3.4445
        )
    return x


class Learner:
    """Owns the weights. The lanes play with `playing`, a running average of them."""

    def __init__(self, network: Network, weights: Tensor, replays: list[Replay]) -> None:
        self.network, self.weights = network, weights.to(DEVICE)
        self.average = self.weights.clone()
        self.playing = self.weights.to(PRECISION, copy=True)
        self.momentum, self.variance = torch.zeros(2, len(weights), device=DEVICE)
        self.pace = torch.zeros((), device=DEVICE)
        self.totals = torch.zeros(5, device=DEVICE)
        self.steps = 0
        self.queue = Queue(urgent=True)
        self.graphs = {replay: self.queue.record(partial(self.step, replay)) for replay in replays}

    def step(self, replay: Replay) -> None:
        words, policy, chances = replay.draw()
        weights = self.weights.to(PRECISION).detach().requires_grad_()
        move_logits, chance_logits = self.network(weights, words)
        policy_loss, value_loss = (
            divergence(move_logits, policy),
            divergence(chance_logits, chances),
        )
        (gradient,) = torch.autograd.grad(policy_loss + VALUE_WEIGHT * value_loss, weights)
        with torch.no_grad():
            self.descend(gradient.float())
            entropy = -torch.xlogy(policy, policy).sum(1).mean()
            self.totals[0] += 1
            self.totals[1:] += torch.stack([policy_loss, value_loss, entropy, chances[:, 2].mean()])

    def descend(self, gradient: Tensor) -> None:
        self.momentum.lerp_(gradient, 0.05)
        self.variance.lerp_(gradient.square(), 0.01)
        direction = gradient.lerp(self.momentum, 0.95)
        change = ADAM_RATE * (
            direction / (self.variance.sqrt() + 1e-10) + WEIGHT_DECAY * self.weights
        )
        tower = self.network.tower
        muon = orthogonalise(tower(direction)) + WEIGHT_DECAY * tower(self.weights)
        tower(change).copy_(MUON_RATE * muon)
        self.weights -= self.pace * change
        self.playing.copy_(self.average.lerp_(self.weights, 1 / AVERAGED_STEPS))

    def catch_up(self, progress: float) -> int:
        """Takes in new samples, trains a few steps, and returns how many more are due."""
        with self.queue.current():
            decay = min(1, 0.02 + 1.4 * (1 - progress))
            self.pace.fill_(decay * min(1, self.steps / WARM_UP_STEPS))
            for replay in self.graphs:
                replay.take_in()
            for _ in range(4):
                replay = max(self.graphs, key=Replay.steps_due)
                if replay.steps_due() > 0:
                    self.graphs[replay]()
                    replay.trained += replay.batch
                    self.steps += 1
        self.queue.wait()
        return sum(replay.steps_due() for replay in self.graphs)

    def report(self) -> str:
        """The means since the last report."""
        with self.queue.current():
            policy, value, entropy, draws = (self.totals[1:] / self.totals[0]).tolist()
            self.totals.zero_()
        return (
            f"steps {self.steps} policy {policy:.3f} value {value:.4f} "
            f"entropy {entropy:.2f} draws {draws:.2f}"
        )
