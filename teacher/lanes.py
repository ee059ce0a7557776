"""Serving the network to `pbrain-wuzi teach`: a process, a thread and a CUDA graph a lane."""

import fcntl
import struct
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import torch

from device import DEVICE, ON_GPU, Queue
from learner import Learner, Replay
from network import CHANCES

HEADER = struct.Struct("=3I")
PIPE_BYTES = 1 << 20


@dataclass
class Tally:
    """What a lane has done."""

    evaluations: int = 0
    games: int = 0
    positions: int = 0


class Lane:
    """Answers one process's batches with the learner's latest weights."""

    def __init__(self, learner: Learner, replay: Replay, side: int, seats: int) -> None:
        self.replay, self.side, self.seats = replay, side, seats
        self.questions = torch.zeros(seats, replay.area, dtype=torch.int32, pin_memory=ON_GPU)
        self.answers = torch.zeros(seats, replay.area + CHANCES, pin_memory=ON_GPU)
        self.tally = Tally()
        self.queue = Queue()

        def evaluate() -> None:
            words = self.questions.to(DEVICE, non_blocking=True)
            moves, chances = learner.network(learner.playing, words)
            self.answers.copy_(torch.cat([moves, chances.softmax(1)], 1), non_blocking=True)

        self.evaluate = self.queue.record(evaluate)

    def serve(
        self, engine: Path, seed: int, labels: Path | None, go_on: Callable[[], bool]
    ) -> None:
        """Runs a process for as long as `go_on` allows."""
        command = [str(engine.absolute()), "teach", f"--frame={self.side}", f"--seats={self.seats}"]
        command += [f"--seed={seed}", *([f"--labels={labels}"] if labels else [])]
        questions, answers = self.questions.numpy().data.cast("B"), self.answers.numpy().data
        pipe = subprocess.PIPE
        with subprocess.Popen(command, stdin=pipe, stdout=pipe) as process, self.queue.current():
            assert process.stdin and process.stdout
            for end in (process.stdin, process.stdout):
                fcntl.fcntl(end, fcntl.F_SETPIPE_SZ, PIPE_BYTES)
            while header := process.stdout.read(HEADER.size):
                games, positions, sample_words = HEADER.unpack(header)
                process.stdout.readinto(questions)  # type: ignore[attr-defined]
                if sample_words:
                    self.replay.inbox.append(bytearray(process.stdout.read(4 * sample_words)))
                self.tally.games += games
                self.tally.positions += positions
                if not go_on():
                    return
                self.evaluate()
                self.queue.wait()
                process.stdin.write(answers)
                process.stdin.flush()
                self.tally.evaluations += self.seats
        raise subprocess.CalledProcessError(process.returncode, command)
