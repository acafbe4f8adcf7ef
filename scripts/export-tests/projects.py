"""Exports an experiment into a scratch folder, and runs its scripts."""

import contextlib
import json
import multiprocessing
import os
import runpy
import subprocess
import sys
import tempfile
import traceback
import unittest
from pathlib import Path
from unittest import mock

# Imported once, for every script that is run in a fork of this process.
from trl import GRPOTrainer, SFTTrainer  # noqa: F401

from tiny_models import MODELS, save_model

ROOT = Path(__file__).resolve().parents[2]
TEMPLATES = ROOT / "packages/experiment/templates"
CLI = ["node", str(ROOT / "apps/cli/bin/reasonlab.js")]

GRPO = {"rule": "grpo", "from": "student", "problems": {"count": 1}, "samples": 2, "rounds": 2, "maxTokens": 8}
SFT = {"from": "solver", "problems": {"count": 2}, "optimizer": {"epochs": 1, "batch": 2}}
TRACES = [
    {"question": f"What is {n} plus {12 - n}?", "answer": "12", "completion": "<think>Count up.</think>\\boxed{12}"}
    for n in range(1, 7)
]


class Project(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.job = self.folder / "job"
        self.enterContext(mock.patch.dict(os.environ, XDG_CACHE_HOME=str(self.folder / "cache")))
        os.environ.pop("REASONLAB", None)

    def export(self, model, *stages, flags=(), tested=1):
        save_model(self.folder / "model", *MODELS[model])
        experiment = {"network": "base", "train": stages, "evaluate": {"count": tested, "maxTokens": 8}}
        (self.folder / "experiment.json").write_text(json.dumps(experiment))
        (self.folder / "traces.jsonl").write_text("".join(json.dumps(row) + "\n" for row in TRACES))
        command = ["export", "experiment.json", "--out", "job", "--model", "model", "--data", "traces.jsonl", *flags]
        done = subprocess.run([*CLI, *command], cwd=self.folder, capture_output=True, text=True, check=False)
        self.assertEqual(done.returncode, 0, done.stderr)

    def read(self, name):
        return json.loads((self.job / name).read_text())

    def read_lines(self, name):
        return [json.loads(line) for line in (self.job / name).read_text().splitlines()]

    def note(self, value):
        """Passes a value out of a fork, to `notes`."""
        with (self.job.parent / "notes.jsonl").open("a") as file:
            file.write(json.dumps(value) + "\n")

    @property
    def notes(self):
        return self.read_lines("../notes.jsonl")

    def configure(self, change):
        config = self.read("config.json")
        change(config)
        (self.job / "config.json").write_text(json.dumps(config))

    def in_export(self, action, *patches, succeeds=True):
        """Calls a function in a process of its own that can import the export's modules. Gives what that printed."""
        log = self.folder / "log.txt"

        def child():
            sys.path.insert(0, str(self.job))
            with log.open("w", buffering=1) as sys.stdout, contextlib.ExitStack() as stack:
                sys.stderr = sys.stdout
                for patch in patches:
                    stack.enter_context(patch)
                try:
                    action()
                except SystemExit as stop:
                    print(stop.code)
                    os._exit(1 if stop.code else 0)
                except Exception:
                    traceback.print_exc()
                    os._exit(1)
                os._exit(0)

        process = multiprocessing.get_context("fork").Process(target=child)
        process.start()
        process.join(timeout=300)
        process.kill()
        self.assertEqual(process.exitcode == 0, succeeds, log.read_text())
        return log.read_text()

    def train(self, *arguments, patches=(), succeeds=True):
        argv = mock.patch.object(sys, "argv", ["train.py", *arguments])
        script = str(self.job / "train.py")
        return self.in_export(lambda: runpy.run_path(script, run_name="__main__"), argv, *patches, succeeds=succeeds)


def watching(owner, name, before):
    """A patch that calls `before` with a method's arguments, and then the method."""
    method = getattr(owner, name)

    def watched(*arguments, **options):
        before(*arguments, **options)
        return method(*arguments, **options)

    return mock.patch.object(owner, name, watched)
