"""Where the network runs: on a GPU in earnest, or on the CPU to try a change out."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext

import torch

ON_GPU = torch.cuda.is_available()
DEVICE = torch.device("cuda" if ON_GPU else "cpu")
PRECISION = torch.bfloat16 if ON_GPU else torch.float32


class Stream:
    """A CUDA stream, or nothing on the CPU. Streams overlap, hiding copies and small kernels."""

    def __init__(self, urgent: bool = False) -> None:
        self.stream = torch.cuda.Stream(priority=-int(urgent)) if ON_GPU else None
        self.done = torch.cuda.Event(blocking=True) if ON_GPU else None

    def current(self) -> AbstractContextManager[object]:
        """Sends this thread's work to the stream."""
        return torch.cuda.stream(self.stream) if self.stream else nullcontext()

    def record(self, work: Callable[[], None]) -> Callable[[], None]:
        """Turns `work` into a CUDA graph, after one run in which cuDNN chooses its kernels."""
        if not ON_GPU:
            return work
        torch.cuda.synchronize()
        graph = torch.cuda.CUDAGraph()
        with self.current():
            work()
            torch.cuda.synchronize()
            graph.capture_begin()
            work()
            graph.capture_end()
        return graph.replay

    def wait(self) -> None:
        """Sleeps until the stream is empty, leaving the core to the tree search."""
        if self.done:
            self.done.record(self.stream)
            self.done.synchronize()
