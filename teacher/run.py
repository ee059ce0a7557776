"""One run of the teacher: its plan, how far that has come, and the folder that keeps both.

A run has a clock, which counts the seconds of all its calls, start-up included. Each stage ends at
a fixed time on that clock, so it is known beforehand which call will end the run.
"""

import fcntl
import json
import logging
import time
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

LOG = logging.getLogger("teacher")
RULES = ("freestyle", "standard", "renju", "caro", "caro6")
WEIGHTS_NAME = "teacher.safetensors"
LOG_NAME = "teacher.log"
COMMITTED_WEIGHTS = Path(__file__).resolve().with_name(WEIGHTS_NAME)
BUILT_IN_NETWORKS = Path(__file__).resolve().parents[1] / "src/score/weights"
VERSION = 1


class TeacherError(Exception):
    """A failure that the user can put right, and that needs no traceback."""


@dataclass(frozen=True)
class Plan:
    """What a run's first call fixes for all its calls. teach.py explains each field."""

    train: float = 1050
    label: float = 315
    fit: float = 210
    distil: int = 2_000_000
    positions: int = 200_000_000
    weights: str | None = None
    networks: str = str(BUILT_IN_NETWORKS)
    blocks: int = 6
    channels: int = 128
    seats: int = 512

    @property
    def label_end(self) -> float:
        return self.train + self.label

    @property
    def end(self) -> float:
        return self.label_end + self.fit


@dataclass
class Progress:
    """How far a run had come when it was last saved."""

    clock: float = 0
    distilled: int = 0
    labelled: int = 0


def replace_file(path: Path, data: bytes) -> None:
    """Writes a whole file, or leaves the earlier one as it was."""
    draft = path.with_name(path.name + ".part")
    draft.write_bytes(data)
    draft.replace(path)


def new_plan(folder: Path, given: dict[str, Any]) -> Plan:
    """The plan of the options `given`. It goes on from known weights unless they name a shape."""
    if not given.keys() & {"weights", "blocks", "channels"}:
        known = [path for path in (folder / "teacher.pt", COMMITTED_WEIGHTS) if path.exists()]
        given = given | {"weights": str(known[0].resolve()) if known else None}
    plan = Plan(**given)
    if plan.weights and given.keys() & {"blocks", "channels"}:
        raise TeacherError("--blocks and --channels make a new network, so they exclude --weights")
    if not plan.weights and not plan.train:
        raise TeacherError("there are no weights to label with: give --weights, or --train above 0")
    for path in (Path(plan.networks, f"{rule}.wuzi") for rule in RULES):
        if plan.fit and not path.is_file():
            raise TeacherError(f"{path} is missing: give --networks")
    return plan


def stored_run(path: Path, given: dict[str, Any]) -> tuple[Plan, Progress]:
    """Reads a run's plan and progress. The options `given` may repeat the plan, not change it."""
    try:
        stored = json.loads(path.read_bytes())
        if stored["version"] != VERSION:
            raise ValueError(f"its version is {stored['version']}")
        plan, progress = Plan(**stored["plan"]), Progress(**stored["progress"])
    except (ValueError, KeyError, TypeError) as error:
        raise TeacherError(f"{path} is not a version {VERSION} run: {error}") from error
    for name, now in given.items():
        if (was := getattr(plan, name)) != now:
            raise TeacherError(
                f"--{name} was {was} and is now {now}: change it back, or choose another folder"
            )
    return plan, progress


class Run:
    """One call's hold on a run. The call may take `seconds` from now."""

    def __init__(
        self, folder: Path, export: Path | None, given: dict[str, Any], seconds: float
    ) -> None:
        self.folder, self.export = folder, export
        self.file = folder / "run.json"
        self.is_new = not self.file.exists()
        self.plan, self.progress = (
            (new_plan(folder, given), Progress()) if self.is_new else stored_run(self.file, given)
        )
        self.clock_offset = self.progress.clock - time.monotonic()
        self.call_end = self.progress.clock + seconds
        for path in filter(None, (folder, export)):
            path.mkdir(parents=True, exist_ok=True)
        # The system lifts the lock when a call is killed, so none is ever stale.
        self.lock = (folder / "run.lock").open("a")
        try:
            fcntl.flock(self.lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            self.lock.close()
            raise TeacherError(f"another call is working in {folder}") from None

    def clock(self) -> float:
        """The run's time, which stands still once this call's is up."""
        return min(self.clock_offset + time.monotonic(), self.call_end)

    def seconds_left(self) -> float:
        """What is left of this call."""
        return self.call_end - self.clock()

    def has_time_before(self, moment: float) -> bool:
        """Whether neither this call's end nor `moment` on the run's clock has come."""
        return self.clock() < min(moment, self.call_end)

    def skip_to(self, moment: float) -> None:
        """Puts the clock forward to `moment`, at no cost to this call."""
        skipped = max(0, moment - self.clock())
        self.clock_offset += skipped
        self.call_end += skipped

    def network_of(self, rule: str) -> Path:
        """The newest fitted network of a rule."""
        return self.folder / f"{rule}.wuzi"

    def is_finished(self) -> bool:
        is_fitted = not self.plan.fit or all(self.network_of(rule).exists() for rule in RULES)
        return is_fitted and self.clock() >= self.plan.end

    def save(self) -> None:
        """Stores the progress, and copies the results so far to the folder for export."""
        self.progress.clock = self.clock()
        stored = {"version": VERSION, "plan": asdict(self.plan), "progress": asdict(self.progress)}
        replace_file(self.file, json.dumps(stored, indent=2).encode())
        results = [self.folder / WEIGHTS_NAME, self.folder / LOG_NAME, *map(self.network_of, RULES)]
        for path in results:
            if self.export and path.exists():
                replace_file(self.export / path.name, path.read_bytes())
