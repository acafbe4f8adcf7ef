"""Talks to a long-lived `reasonlab grade --stream`, so that training has the verifier and rewards of the experiment."""

import atexit
import contextlib
import json
import os
import shlex
import shutil
import subprocess
import threading

from export_config import HERE, local_paths, variables


class GraderError(RuntimeError):
    """Stops training. Going on with rewards of zero would spoil the model in silence."""


def split_command(command, on_windows=os.name == "nt"):
    """The words of a command line. On Windows a backslash is part of a path, and escapes nothing."""
    if os.path.isfile(command):
        return [command]
    return [word.strip("\"'") for word in shlex.split(command, posix=False)] if on_windows else shlex.split(command)


def find_reasonlab():
    """$REASONLAB, or else the installation that wrote this folder, or else the one on the PATH."""
    if os.environ.get("REASONLAB", "").strip():
        program, *arguments = split_command(os.environ["REASONLAB"])
        # On Windows, `npx` and `reasonlab` are found only under their full names.
        return [shutil.which(program) or program, *arguments]
    recorded = local_paths().get("REASONLAB")
    if recorded and all(map(os.path.exists, recorded)):
        return recorded
    if found := shutil.which("reasonlab"):
        return [found]
    raise GraderError(
        "reasonlab was not found. Set REASONLAB to its command, or install it: in a clone of its repository, run "
        '`npm install --global --install-links "git+file://$PWD"`'
    )


class Grader:
    def __init__(self, flags):
        command = [*find_reasonlab(), "grade", "--stream", *flags]
        # The grader fills in the variables itself, which keeps secrets off its command line.
        environment = {**os.environ, **variables()}
        try:
            self.process = subprocess.Popen(command, cwd=HERE, env=environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        except OSError as error:
            raise GraderError(f"cannot start the grader, {shlex.join(command)}: {error}") from None
        self.lock = threading.Lock()
        atexit.register(self.close)
        # Any reply shows that it has started, so a fault is found before any training.
        self.exchange([{}])

    def send(self, data):
        # A grader that has died is noticed by the reader.
        with contextlib.suppress(OSError, ValueError):
            self.process.stdin.write(data)
            self.process.stdin.flush()

    def exchange(self, lines):
        # A grader may stop reading until its replies are read, so one thread that did both could wait for ever.
        data = "".join(json.dumps(line) + "\n" for line in lines).encode()
        writer = threading.Thread(target=self.send, args=[data], daemon=True)
        with self.lock:
            writer.start()
            try:
                replies = [json.loads(self.process.stdout.readline()) for _ in lines]
            except (OSError, ValueError):
                self.close()
                raise GraderError(f"the grader stopped answering (exit code {self.process.returncode})") from None
            writer.join()
            return replies

    def grade(self, lines):
        """Gives a reply with `verdict` and `reward` for each line, or raises."""
        replies = self.exchange(lines)
        for reply in replies:
            if "reward" not in reply:
                raise GraderError(f"the grader could not score a line: {reply.get('error', reply)}")
        return replies

    def close(self):
        self.process.kill()
        self.process.wait()
        with contextlib.suppress(OSError):
            self.process.stdin.close()
