"""Runs the teacher's network for `pbrain-wuzi teach play`, one position at a time."""

import argparse
import sys
from pathlib import Path

import torch

from device import DEVICE, PRECISION
from messages import HEADER, WORD_BYTES
from run import COMMITTED_WEIGHTS, TeacherError
from storage import read_tensors


def answer_requests(path: Path) -> None:
    network, tensors = read_tensors(path)
    weights = tensors["weights"].to(DEVICE, PRECISION)
    while header := sys.stdin.buffer.read(HEADER.size):
        _, _, question_words, _ = HEADER.unpack(header)
        question = bytearray(sys.stdin.buffer.read(WORD_BYTES * question_words))
        words = torch.frombuffer(question, dtype=torch.int32).view(1, -1).to(DEVICE)
        sys.stdout.buffer.write(network.answer(weights, words).cpu().numpy().tobytes())
        sys.stdout.buffer.flush()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("weights", type=Path, nargs="?", default=COMMITTED_WEIGHTS)
    # A match runs a game on each core.
    torch.set_num_threads(1)
    try:
        answer_requests(parser.parse_args().weights)
    except (TeacherError, OSError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
