"""Fitting the engine's networks to the labelled games: one `pbrain-wuzi train` for each rule."""

import math
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path

from run import LOG, RULES, Run, TeacherError, replace_file

FIRST_RATE = 0.01
"""The learning rate of the first epoch. Each later one has half that of the one before."""
MOST_EPOCHS = 4
MOST_THREADS = 8
"""`train` cuts a batch into this many shards, so it also works best on a power of two."""
SAVE_SECONDS = 5


def fit_networks(run: Run, engine: Path, cores: int) -> None:
    """Fits all rules at once, each on its share of the cores, until the plan or the call ends."""
    games = {rule: sorted(run.folder.glob(f"{rule}-[0-9]*.games")) for rule in RULES}
    sizes = {rule: sum(path.stat().st_size for path in games[rule]) for rule in RULES}
    (run.folder / "fits").mkdir(exist_ok=True)
    with ThreadPoolExecutor(len(RULES)) as pool:
        fits = []
        for rule in RULES:
            threads = threads_for(cores * sizes[rule] / max(1, sum(sizes.values())))
            fits.append(pool.submit(fit_rule, run, engine, rule, games[rule], threads))
        while wait(fits, SAVE_SECONDS).not_done:
            run.save()
    # One rule's failure must not cost the others' networks.
    run.save()
    have_ended = [fit.result() for fit in fits]
    if all(have_ended):
        run.skip_to(run.plan.end)


def threads_for(cores: float) -> int:
    """The power of two that is nearest to a share of the cores."""
    return min(1 << round(math.log2(max(1, cores))), MOST_THREADS)


def fit_rule(run: Run, engine: Path, rule: str, games: list[Path], threads: int) -> bool:
    """Fits one rule, and says whether that ended before the call did.

    Each epoch is a whole fit from the last one's result, so there is a usable network however slow
    the cores prove to be. The first is always made, and another if it is likely to end in time.
    """
    if not games:
        raise TeacherError(f"no {rule} game was labelled: start a run with a longer --label")
    start, last_seconds = Path(run.plan.networks, f"{rule}.wuzi"), 0.0
    for epoch in range(1, MOST_EPOCHS + 1):
        out = run.folder / "fits" / f"{rule}-{epoch}.wuzi"
        if not out.exists():
            if epoch > 1 and run.clock() + last_seconds >= run.plan.end:
                break
            began, rate = time.monotonic(), FIRST_RATE / 2 ** (epoch - 1)
            options = [f"--from={start}", f"--out={out}", f"--rate={rate}", f"--seed={epoch}"]
            options += ["--epochs=1", f"--threads={threads}", "--", *map(str, games)]
            report = train(engine, options, run.seconds_left())
            if report is None:
                return False
            last_seconds = time.monotonic() - began
            LOG.info("%s, epoch %d, %.0f s on %d: %s", rule, epoch, last_seconds, threads, report)
        replace_file(run.network_of(rule), out.read_bytes())
        start = out
    return True


def train(engine: Path, options: list[str], seconds: float) -> str | None:
    """The last report of `train`, or None if it was stopped. It goes on from its own checkpoint."""
    try:
        done = subprocess.run(
            [engine, "train", *options],
            check=False,
            capture_output=True,
            text=True,
            timeout=seconds,
        )
    except subprocess.TimeoutExpired:
        return None
    if done.returncode:
        raise TeacherError(f"`train` ended with status {done.returncode}: {done.stderr.strip()}")
    return done.stderr.strip().rpartition("\n")[2]
