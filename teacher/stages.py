"""The stages that need the network: distillation, reinforcement learning and labelling."""

import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import torch

from lanes import Lane, LaneCounts
from learner import Learner
from network import Network
from replay import ReplayBuffer
from run import LOG, WEIGHTS_NAME, Run, TeacherError
from storage import read_tensors, write_tensors

SAVE_SECONDS = 15
MOST_STEPS_DUE = 12
"""The lanes wait while training is further behind than this."""
LANES_PER_LARGE = 4
"""One lane in this many plays freestyle on the large frame, which is Gomocup's main event."""


class Teacher:
    """The learner and its lanes, as the run's last call left them."""

    def __init__(self, run: Run, engine: Path, lane_count: int) -> None:
        torch.set_num_threads(1)
        torch.backends.cudnn.benchmark = True
        self.run, self.engine = run, engine
        self.checkpoint = run.folder / "checkpoint.safetensors"
        plan, seats = run.plan, run.plan.seats
        self.replays: dict[int, ReplayBuffer] = {}
        if run.has_time_before(plan.train):
            self.replays[15] = ReplayBuffer(15, 2 * seats, 8192 * seats, run.folder / "15.replay")
            self.replays[20] = ReplayBuffer(20, seats, 2048 * seats, run.folder / "20.replay")
        self.learner = self.load_learner()
        large = max(1, lane_count // LANES_PER_LARGE)
        sides = [15] * (lane_count - large) + [20] * large
        self.lanes = [Lane(self.learner, self.replays.get(side), side, seats) for side in sides]
        self.unblocked = threading.Event()

    def load_learner(self) -> Learner:
        plan, replays = self.run.plan, list(self.replays.values())
        if not self.run.is_new:
            network, state = read_tensors(self.checkpoint)
            learner = Learner(network, state["weights"], replays)
            learner.restore(state)
            return learner
        if plan.weights:
            network, tensors = read_tensors(Path(plan.weights))
            return Learner(network, tensors["weights"].float(), replays)
        network = Network(plan.blocks, plan.channels)
        return Learner(network, network.initial_weights(), replays)

    def work(self) -> None:
        """Does what this call has time for, of all that comes before the fit."""
        run, plan = self.run, self.run.plan
        LOG.info("%s is ready at %.0f s of %.0f", self.learner.network, run.clock(), plan.end)
        if not run.seconds_left():
            raise TeacherError("starting up took all of --seconds")
        if run.is_new:
            self.save_learner()
        if not plan.weights and run.progress.distilled < plan.distil:
            self.distil()
        if run.has_time_before(plan.train):
            self.train(["reinforce", f"--seats={plan.seats}"], lambda: False)
        if run.clock() >= plan.train:
            for mirror in run.folder.glob("[12][05].replay"):
                mirror.unlink()
        if run.has_time_before(plan.label_end):
            self.label()

    def distil(self) -> None:
        progress = self.run.progress
        earlier = progress.distilled

        def is_done() -> bool:
            progress.distilled = earlier + self.counts().positions
            return progress.distilled >= self.run.plan.distil

        if self.run.has_time_before(self.run.plan.train):
            self.train(["distil"], is_done)

    def train(self, job: list[str], is_done: Callable[[], bool]) -> None:
        """Learns from the samples of `job`, until it is done or the time for training is up."""
        run, saved = self.run, time.monotonic()
        with self.playing(job, time.time_ns()) as check:
            while run.has_time_before(run.plan.train) and not is_done():
                check()
                due = self.learner.catch_up(run.clock() / run.plan.train)
                (self.unblocked.clear if due > MOST_STEPS_DUE else self.unblocked.set)()
                if due == 0:
                    time.sleep(0.005)
                if time.monotonic() - saved >= SAVE_SECONDS:
                    saved = time.monotonic()
                    self.report(job[0], self.learner.report())
                    self.save_learner()
        self.report(job[0], self.learner.report())
        self.save_learner()

    def label(self) -> None:
        run, plan, saved = self.run, self.run.plan, time.monotonic()
        earlier = run.progress.labelled
        # A seed that has been used would only play the same games again.
        numbers = (path.stem.rpartition("-")[2] for path in run.folder.glob("*.games"))
        first_seed = 1 + max((int(number) for number in numbers if number.isdecimal()), default=-1)
        job = ["label", f"--seats={plan.seats}", f"--out={run.folder}"]
        with self.playing(job, first_seed) as check:
            while run.has_time_before(plan.label_end):
                check()
                time.sleep(0.2)
                run.progress.labelled = earlier + self.counts().positions
                if run.progress.labelled >= plan.positions:
                    run.skip_to(plan.label_end)
                if time.monotonic() - saved >= SAVE_SECONDS:
                    saved = time.monotonic()
                    self.report("label", f"{run.progress.labelled} in all")
                    run.save()
        run.progress.labelled = earlier + self.counts().positions
        self.report("label", f"{run.progress.labelled} in all")
        run.save()

    @contextmanager
    def playing(self, job: list[str], first_seed: int) -> Iterator[Callable[[], None]]:
        """Runs the lanes, and yields a check that raises the error of any that has failed."""
        stopped = threading.Event()

        def go_on() -> bool:
            return self.unblocked.wait() and not stopped.is_set()

        def check() -> None:
            for serving in servings:
                if serving.done():
                    serving.result()

        self.unblocked.set()
        for lane in self.lanes:
            lane.counts = LaneCounts()
        with ThreadPoolExecutor(len(self.lanes)) as threads:
            servings = [
                threads.submit(lane.serve, self.engine, job, seed, go_on)
                for seed, lane in enumerate(self.lanes, first_seed)
            ]
            try:
                yield check
            finally:
                stopped.set()
                self.unblocked.set()

    def counts(self) -> LaneCounts:
        """What all lanes have done at their present job."""
        counts = [vars(lane.counts).values() for lane in self.lanes]
        return LaneCounts(*map(sum, zip(*counts, strict=True)))

    def report(self, stage: str, details: str) -> None:
        counts = " ".join(f"{name} {count}" for name, count in vars(self.counts()).items())
        LOG.info("%4.0f s %s: %s, %s", self.run.clock(), stage, counts, details)

    def save_learner(self) -> None:
        learner = self.learner
        write_tensors(self.checkpoint, learner.network, learner.state())
        # Half precision is still finer than the bfloat16 that the teacher plays in.
        weights = {"weights": learner.average.cpu().half()}
        write_tensors(self.run.folder / WEIGHTS_NAME, learner.network, weights)
        self.run.save()
