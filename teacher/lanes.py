"""Serving the network to `pbrain-wuzi teach`: a process, a thread and a CUDA graph a lane."""

import fcntl
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import torch

from device import DEVICE, ON_GPU, Stream
from learner import Learner
from messages import HEADER, WORD_BYTES
from network import CHANCES
from replay import ReplayBuffer
from run import TeacherError

PIPE_BYTES = 1 << 20


@dataclass
class LaneCounts:
    """What one lane or all of them have done."""

    evaluations: int = 0
    games: int = 0
    positions: int = 0


class Lane:
    """Answers one process's batches with the learner's latest weights."""

    def __init__(
        self, learner: Learner, replay: ReplayBuffer | None, side: int, seats: int
    ) -> None:
        self.replay, self.side, self.seats = replay, side, seats
        self.questions = torch.zeros(seats, side * side, dtype=torch.int32, pin_memory=ON_GPU)
        self.answers = torch.zeros(seats, side * side + CHANCES, pin_memory=ON_GPU)
        self.counts = LaneCounts()
        self.stream = Stream()

        def evaluate() -> None:
            words = self.questions.to(DEVICE, non_blocking=True)
            self.answers.copy_(learner.network.answer(learner.playing, words), non_blocking=True)

        self.evaluate = self.stream.record(evaluate)

    def serve(self, engine: Path, job: list[str], seed: int, go_on: Callable[[], bool]) -> None:
        """Runs `teach` with the arguments of `job`, for as long as `go_on` allows."""
        command = [str(engine), "teach", *job, f"--frame={self.side}", f"--seed={seed}"]
        questions, answers = self.questions.numpy().data.cast("B"), self.answers.numpy().data
        pipe = subprocess.PIPE
        with subprocess.Popen(command, stdin=pipe, stdout=pipe) as process, self.stream.current():
            assert process.stdin and process.stdout
            for end in (process.stdin, process.stdout):
                fcntl.fcntl(end, fcntl.F_SETPIPE_SZ, PIPE_BYTES)
            while header := process.stdout.read(HEADER.size):
                games, positions, question_words, sample_words = HEADER.unpack(header)
                if question_words:
                    process.stdout.readinto(questions)  # type: ignore[attr-defined]
                samples = process.stdout.read(WORD_BYTES * sample_words)
                if len(samples) < WORD_BYTES * sample_words:
                    break
                if samples and self.replay:
                    self.replay.inbox.append(samples)
                self.counts.games += games
                self.counts.positions += positions
                if not go_on():
                    return
                if question_words:
                    self.evaluate()
                    self.stream.wait()
                    process.stdin.write(answers)
                    process.stdin.flush()
                    self.counts.evaluations += self.seats
        raise TeacherError(f"`{' '.join(command)}` ended with status {process.returncode}")
