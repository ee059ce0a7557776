"""Trains the teacher, has it label the engine's positions, and fits the engine's networks to them.

Each call does the next part of one plan, so repeat it until it says that the run is finished. See
docs/teacher.md.
"""

import argparse
import logging
import math
import os
import sys
from collections.abc import Callable
from dataclasses import fields
from pathlib import Path

from fit import fit_networks
from run import LOG, LOG_NAME, Plan, Run, TeacherError


def seconds(text: str) -> float:
    if not 0 <= float(text) < math.inf:
        raise ValueError(text)
    return float(text)


def whole_number(allowed: range) -> Callable[[str], int]:
    def number(text: str) -> int:
        if int(text) not in allowed:
            steps = f" in steps of {allowed.step}" if allowed.step > 1 else ""
            raise argparse.ArgumentTypeError(f"expected {allowed[0]} to {allowed[-1]}{steps}")
        return int(text)

    return number


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("engine", type=Path, help="a release build of pbrain-wuzi")
    add("folder", type=Path, help="for the run's state, games and results")
    add("--seconds", type=seconds, default=525, help="how long this call may take (%(default)s)")
    add("--export", type=Path, metavar="FOLDER", help="keep copies of the results here")
    add("--left", type=seconds, help="skip ahead until only so many seconds of the plan are left")
    lanes = whole_number(range(2, 257))
    add("--lanes", type=lanes, default=16, help="search processes, one a core (%(default)s)")

    group = parser.add_argument_group("the plan, which a run's first call fixes")

    def plan(name: str, kind: Callable[[str], object], meaning: str) -> None:
        default = getattr(Plan, name)
        meaning += f" ({default})" if isinstance(default, int) else ""
        group.add_argument(f"--{name}", type=kind, default=argparse.SUPPRESS, help=meaning)

    plan("train", seconds, "seconds of training")
    plan("label", seconds, "seconds of labelling")
    plan("fit", seconds, "seconds of fitting the engine's networks, or 0 for no fit")
    plan("distil", whole_number(range(10**9 + 1)), "built-in networks' samples for a new teacher")
    plan("positions", whole_number(range(1, 10**10 + 1)), "the most positions to label")
    plan("weights", os.path.realpath, "the teacher to go on from, if not the committed one")
    plan("networks", os.path.realpath, "the RULE.wuzi to fit on from, if not the built-in ones")
    plan("blocks", whole_number(range(1, 41)), "start a new teacher, of so many residual blocks")
    plan("channels", whole_number(range(8, 513, 8)), "start a new teacher, of so many channels")
    plan("seats", whole_number(range(1, 4097)), "games in each lane")

    options = parser.parse_args()
    if not options.engine.is_file() or not os.access(options.engine, os.X_OK):
        parser.error(f"{options.engine} is not an executable file")
    if options.export and options.export.resolve() == options.folder.resolve():
        parser.error("--export needs a folder of its own")
    return options


def start_log(folder: Path) -> None:
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    LOG.addHandler(logging.FileHandler(folder / LOG_NAME))


def call(options: argparse.Namespace) -> None:
    """Does as much of the plan as this call has time for."""
    names = {field.name for field in fields(Plan)}
    given = {name: value for name, value in vars(options).items() if name in names}
    run = Run(options.folder, options.export, given, options.seconds)
    plan, engine = run.plan, options.engine.absolute()
    start_log(run.folder)
    if options.left is not None:
        run.skip_to(plan.end - options.left)
    if run.is_new and not plan.weights and run.clock() >= plan.train:
        raise TeacherError("a new teacher would get no training: give --weights, or more time")
    if run.is_new or run.clock() < plan.label_end:
        # PyTorch takes seconds to load, which must count on the clock. A fit does without it.
        from stages import Teacher

        Teacher(run, engine, options.lanes).work()
    if plan.fit and run.clock() >= plan.label_end and run.seconds_left():
        fit_networks(run, engine, options.lanes)
    if run.is_finished():
        LOG.info("the run is finished, with %d labelled positions", run.progress.labelled)
    else:
        LOG.info("call again: %.0f s of the plan are left", max(0, plan.end - run.clock()))
    run.save()


def main() -> None:
    try:
        call(parse_options())
    except (TeacherError, OSError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
