"""Trains the teacher by self-play, then has it label games for the student. See docs/teacher.md."""

import argparse
import logging
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import torch

from lanes import Lane, Tally
from learner import Learner, Replay
from network import Network

LOG = logging.getLogger("teacher")
CHECKPOINT_VERSION = 1
REPORT_SECONDS = 15
MOST_STEPS_DUE = 12
"""The lanes wait while training is further behind than this."""


class School:
    """The learner and its lanes."""

    def __init__(self, options: argparse.Namespace) -> None:
        self.options = options
        self.checkpoint: Path = options.folder / "teacher.pt"
        if self.checkpoint.exists():
            saved = torch.load(self.checkpoint)
            if saved.get("version") != CHECKPOINT_VERSION:
                raise SystemExit(f"{self.checkpoint}: not a version {CHECKPOINT_VERSION} teacher")
            network, weights = Network(saved["blocks"], saved["channels"]), saved["weights"]
        else:
            network = Network(options.blocks, options.channels)
            weights = network.initial_weights()
        seats, large_lanes = options.seats, max(1, options.lanes // 6)
        small, large = Replay(15, 2 * seats, 8192 * seats), Replay(20, seats, 2048 * seats)
        self.learner = Learner(network, weights, [small, large])
        self.lanes = [
            Lane(self.learner, small, 15, seats) for _ in range(options.lanes - large_lanes)
        ]
        self.lanes += [Lane(self.learner, large, 20, seats) for _ in range(large_lanes)]
        self.unblocked = threading.Event()

    @contextmanager
    def playing(self, first_seed: int, labels: Path | None) -> Iterator[Callable[[], None]]:
        """Runs the lanes, and yields a check that raises the error of any that has failed."""
        stopped = threading.Event()

        def go_on() -> bool:
            return self.unblocked.wait() and not stopped.is_set()

        def check() -> None:
            for run in filter(lambda run: run.done(), runs):
                run.result()

        self.unblocked.set()
        for lane in self.lanes:
            lane.tally = Tally()
        with ThreadPoolExecutor(len(self.lanes)) as threads:
            runs = [
                threads.submit(lane.serve, self.options.engine, seed, labels, go_on)
                for seed, lane in enumerate(self.lanes, first_seed)
            ]
            try:
                yield check
            finally:
                stopped.set()
                self.unblocked.set()

    def tally(self) -> Tally:
        tallies = [vars(lane.tally).values() for lane in self.lanes]
        return Tally(*map(sum, zip(*tallies, strict=True)))

    def train(self, deadline: float) -> None:
        start = reported = time.monotonic()
        with self.playing(time.time_ns(), None) as check:
            while (now := time.monotonic()) < deadline:
                check()
                due = self.learner.catch_up((now - start) / (deadline - start))
                (self.unblocked.clear if due > MOST_STEPS_DUE else self.unblocked.set)()
                if due == 0:
                    time.sleep(0.005)
                if now - reported >= REPORT_SECONDS:
                    reported = now
                    LOG.info("%s %s", self.tally(), self.learner.report())
                    self.save()
        self.save()
        LOG.info("trained: %s", self.tally())

    def save(self) -> None:
        weights = self.learner.average.cpu()
        if not weights.isfinite().all():
            raise FloatingPointError("training has diverged")
        draft = self.checkpoint.with_suffix(".part")
        shape = vars(self.learner.network)
        torch.save({"version": CHECKPOINT_VERSION, **shape, "weights": weights}, draft)
        draft.replace(self.checkpoint)

    def label(self, deadline: float) -> None:
        # A seed that has been used would only play the same games again.
        used = [
            int(path.stem.split("-")[-1]) for path in self.options.folder.glob("*-[0-9]*.games")
        ]
        with self.playing(max(used, default=-1) + 1, self.options.folder) as check:
            while time.monotonic() < deadline and self.tally().positions < self.options.positions:
                check()
                time.sleep(0.2)
        LOG.info("labelled: %s", self.tally())


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    add = parser.add_argument
    add("engine", type=Path, help="a release build of pbrain-wuzi")
    add("folder", type=Path, help="for the games and teacher.pt, which a later run goes on from")
    add("--train", type=float, default=1440, help="seconds of training, start-up included")
    add("--label", type=float, default=300, help="the most seconds of labelling")
    add("--positions", type=int, default=25_000_000, help="the most positions to label")
    add("--blocks", type=int, default=6, help="residual blocks of a new network")
    add("--channels", type=int, default=128, help="channels of a new network, a multiple of 8")
    add("--lanes", type=int, default=16, help="search processes, at least 2")
    add("--seats", type=int, default=512, help="games in each lane")
    options = parser.parse_args()
    if not options.engine.is_file():
        parser.error(f"{options.engine} is not a file")
    if options.lanes < 2 or min(options.seats, options.blocks) < 1 or options.channels % 8:
        parser.error("it takes 2 lanes, a seat, a block, and channels in eights")
    return options


def main() -> None:
    options = parse_options()
    deadline = time.monotonic() + options.train
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s", datefmt="%X")
    torch.set_num_threads(1)
    torch.backends.cudnn.benchmark = True
    options.folder.mkdir(parents=True, exist_ok=True)
    school = School(options)
    LOG.info("ready: %s", school.learner.network)
    school.train(deadline)
    school.label(time.monotonic() + options.label)


if __name__ == "__main__":
    main()
