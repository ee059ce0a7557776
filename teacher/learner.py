"""Training the teacher: Muon on the residual tower, and Adam on the other weights."""

from functools import partial

import torch
from torch import Tensor

from device import DEVICE, PRECISION, Stream
from network import Network
from replay import ReplayBuffer

VALUE_WEIGHT = 1.5
MUON_RATE, ADAM_RATE, WEIGHT_DECAY = 5e-3, 1e-3, 0.04
WARM_UP_STEPS = 100
AVERAGED_STEPS = 100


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

    def __init__(self, network: Network, weights: Tensor, replays: list[ReplayBuffer]) -> None:
        self.network, self.weights = network, weights.to(DEVICE, copy=True)
        self.average = self.weights.clone()
        self.playing = self.weights.to(PRECISION, copy=True)
        self.momentum, self.variance = (torch.zeros_like(self.weights) for _ in range(2))
        self.rate_scale = torch.zeros((), device=DEVICE)
        self.totals = torch.zeros(5, device=DEVICE)
        self.steps = 0
        self.stream = Stream(urgent=True)
        self.graphs = {replay: self.stream.record(partial(self.step, replay)) for replay in replays}

    def step(self, replay: ReplayBuffer) -> None:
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
        self.weights -= self.rate_scale * change
        self.playing.copy_(self.average.lerp_(self.weights, 1 / AVERAGED_STEPS))

    def catch_up(self, progress: float) -> int:
        """Takes in new samples, trains a few steps, and returns how many more are due.

        The learning rate falls with `progress`, which goes from 0 to 1 over the whole run.
        """
        with self.stream.current():
            decay = min(1, 0.02 + 1.4 * (1 - progress))
            self.rate_scale.fill_(decay * min(1, self.steps / WARM_UP_STEPS))
            for replay in self.graphs:
                replay.take_in()
            for _ in range(4):
                replay = max(self.graphs, key=ReplayBuffer.steps_due)
                if replay.steps_due() > 0:
                    self.graphs[replay]()
                    replay.trained += replay.batch
                    self.steps += 1
        self.stream.wait()
        return sum(replay.steps_due() for replay in self.graphs)

    def state(self) -> dict[str, Tensor]:
        """All that it takes to go on in another call, but for the samples themselves."""
        counts = {f"replay{r.area}": torch.tensor([r.received, r.trained]) for r in self.graphs}
        return self.vectors() | counts | {"steps": torch.tensor(self.steps)}

    def restore(self, state: dict[str, Tensor]) -> None:
        """Goes on from a `state`. It copies in place, since the graphs hold the addresses."""
        self.steps = int(state["steps"])
        with self.stream.current():
            for name, vector in self.vectors().items():
                vector.copy_(state[name])
            self.playing.copy_(self.average)
            for replay in self.graphs:
                replay.restore(*state[f"replay{replay.area}"].tolist())
        self.stream.wait()

    def vectors(self) -> dict[str, Tensor]:
        names = ("weights", "average", "momentum", "variance")
        return {name: getattr(self, name) for name in names}

    def report(self) -> str:
        """The mean losses and targets since the last report."""
        with self.stream.current():
            policy, value, entropy, draws = (self.totals[1:] / self.totals[0]).tolist()
            self.totals.zero_()
        return (
            f"steps {self.steps} policy {policy:.3f} value {value:.4f} "
            f"entropy {entropy:.2f} draws {draws:.2f}"
        )
