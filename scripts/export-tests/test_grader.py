"""grader.py, where it must differ or hold on Windows."""

import importlib
import os
import shlex
import sys
from unittest import mock

from projects import GRPO, Project

# Like Node on Windows, it reads no more until its reply has been taken.
BLOCKING_GRADER = "import sys\nfor line in sys.stdin: print(line.strip(), flush=True)"


class Grader(Project):
    def setUp(self):
        super().setUp()
        self.export("base-with-bos", GRPO)

    def test_more_lines_than_the_pipes_hold_are_answered(self):
        def exchange():
            lines = [{"reward": "x" * 1000}] * 2000
            self.assertEqual(importlib.import_module("grader").Grader([]).grade(lines), lines)

        self.in_export(
            exchange, mock.patch.dict(os.environ, REASONLAB=shlex.join([sys.executable, "-c", BLOCKING_GRADER]))
        )

    def test_a_windows_path_keeps_its_backslashes(self):
        command = r'"C:\Program Files\node.exe" C:\lab\bin\reasonlab.js'
        self.in_export(lambda: self.note(importlib.import_module("grader").split_command(command, on_windows=True)))
        self.assertEqual(self.notes, [[r"C:\Program Files\node.exe", r"C:\lab\bin\reasonlab.js"]])

    def test_another_machine_is_told_what_to_set_and_install(self):
        elsewhere = {"XDG_CACHE_HOME": str(self.folder / "other"), "PATH": ""}
        self.assertIn("set the environment variable REASONLAB_MODEL", self.fails_with(elsewhere))
        self.assertIn("--install-links", self.fails_with({**elsewhere, "REASONLAB_MODEL": str(self.folder / "model")}))

    def fails_with(self, environment):
        return self.train(patches=[mock.patch.dict(os.environ, environment)], succeeds=False)
