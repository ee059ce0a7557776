"""A run's plan and clock, which need neither PyTorch nor the engine."""

import tempfile
import unittest
from pathlib import Path
from typing import Any
from unittest import mock

from fit import threads_for
from run import RULES, WEIGHTS_NAME, Run, TeacherError


class RunTest(unittest.TestCase):
    def setUp(self) -> None:
        self.root = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.now = 1000.0
        self.enterContext(mock.patch("time.monotonic", lambda: self.now))

    def call(self, **given: Any) -> Run:
        run = Run(self.root / "run", self.root / "out", given, 525)
        self.addCleanup(run.lock.close)
        return run

    def end(self, run: Run) -> None:
        run.save()
        run.lock.close()

    def test_two_calls_train_and_the_third_ends_the_plan(self) -> None:
        trains = []
        for _ in range(3):
            run = self.call()
            trains.append(run.has_time_before(run.plan.train))
            self.now += 530
            self.end(run)
            self.now += 3600
        self.assertEqual(trains, [True, True, False])
        self.assertEqual(run.clock(), run.plan.end)
        self.assertFalse(run.is_finished())
        for rule in RULES:
            run.network_of(rule).touch()
        self.assertTrue(run.is_finished())

    def test_skipping_costs_the_call_nothing_and_never_goes_back(self) -> None:
        run = self.call()
        run.skip_to(700)
        run.skip_to(600)
        self.assertEqual((run.clock(), run.seconds_left()), (700, 525))

    def test_a_plan_is_kept_and_cannot_be_changed(self) -> None:
        self.end(self.call(train=60, blocks=1))
        self.end(run := self.call(blocks=1))
        self.assertEqual((run.plan.train, run.plan.weights), (60, None))
        with self.assertRaisesRegex(TeacherError, "--train was 60 and is now 61"):
            self.call(train=61)

    def test_two_calls_cannot_share_a_folder(self) -> None:
        self.call()
        with self.assertRaisesRegex(TeacherError, "another call"):
            self.call()

    def test_only_the_results_are_exported(self) -> None:
        run = self.call()
        for name in (WEIGHTS_NAME, "renju.wuzi", "renju-00.games", "15.replay"):
            (run.folder / name).touch()
        run.save()
        exported = {path.name for path in (self.root / "out").iterdir()}
        self.assertEqual(exported, {WEIGHTS_NAME, "renju.wuzi"})

    def test_the_usual_mix_keeps_sixteen_cores_busy(self) -> None:
        threads = [threads_for(16 * share) for share in (0.43, 0.15, 0.18, 0.16, 0.08)]
        self.assertEqual(threads, [8, 2, 4, 2, 1])
