"""Keeps one run in output/, so that resuming never joins two runs and starting again never replaces one."""

import hashlib
import itertools
import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from export_config import CONFIG, HERE, starting_model

OUTPUT = HERE / "output"
METRICS = HERE / "metrics.json"

_RECORD = OUTPUT / "run.json"
_INPUT_FOLDERS = ("data", "model", "parts")
# These change how much memory or disk a run takes, and not what it learns.
_FREE_SETTINGS = (
    "deviceBatch",
    "samplingBatch",
    "localPaths",
    "settings.activation_checkpointing",
    "settings.save_steps",
    "settings.save_total_limit",
    "settings.report_to",
    "settings.trainer.save_freq",
    "settings.trainer.logger",
)


class OtherRunError(RuntimeError):
    """output/ holds a run that this one can neither continue nor set aside."""


def write_text(file: Path, text: str) -> None:
    """Writes a file whole or not at all."""
    draft = file.with_name(f"{file.name}.partial")
    draft.write_text(text, encoding="utf-8")
    draft.replace(file)


def write_json(file: Path, value: object) -> None:
    """Writes a JSON file whole or not at all."""
    write_text(file, json.dumps(value, indent=2) + "\n")


def read_json(file: Path) -> dict[str, Any]:
    """What `write_json` wrote, or nothing if it has not yet."""
    return dict(json.loads(file.read_text(encoding="utf-8"))) if file.exists() else {}


def stored_run() -> dict[str, Any]:
    """What `describe_run` gave for the run in output/, or nothing if there is none."""
    return read_json(_RECORD)


def describe_run(options: Mapping[str, object]) -> dict[str, object]:
    """All that shapes a run, by name: its options, its settings, and a digest of each file that it reads."""
    files = sorted(file for folder in _INPUT_FOLDERS for file in (HERE / folder).rglob("*") if file.is_file())
    model = Path(starting_model())
    # A model from elsewhere may be too large to read twice.
    weights = [] if model.is_relative_to(HERE / "model") else sorted(model.glob("*.safetensors"))
    return {
        **{name: value for name, value in _flatten(CONFIG) if not name.startswith(_FREE_SETTINGS)},
        **{file.relative_to(HERE).as_posix(): _digest(file) for file in files},
        **{f"the model's {file.name}": _digest(file, most_bytes=1 << 24) for file in weights},
        **options,
    }


def check_run(run: Mapping[str, object], *, resume: bool) -> None:
    """Raises if `begin_run` would mix two runs, or move the starting model. It changes nothing."""
    stored = stored_run()
    if not resume:
        if Path(starting_model()).is_relative_to(OUTPUT):
            raise OtherRunError("the starting model is in output/, where this run writes. Move it out of there first")
    elif not stored and _has_results():
        raise OtherRunError("cannot resume, since output/run.json is missing. Leave out --resume to start again")
    elif stored and stored != run:
        changed = [name for name in {**stored, **run} if stored.get(name) != run.get(name)]
        raise OtherRunError(
            f"cannot resume, since the run in output/ differs in {', '.join(changed[:5])}. "
            "Undo that, or leave out --resume to start again"
        )


def begin_run(run: Mapping[str, object], *, resume: bool) -> None:
    """Records the run in output/. Unless it resumes, an earlier one moves to output-1/, output-2/ and so on."""
    if not resume and _has_results():
        kept = next(path for count in itertools.count(1) if not (path := HERE / f"output-{count}").exists())
        OUTPUT.mkdir(exist_ok=True)
        if METRICS.exists():
            METRICS.rename(OUTPUT / METRICS.name)
        OUTPUT.rename(kept)
        print(f"The earlier run is now in {kept.name}/.", flush=True)
    OUTPUT.mkdir(exist_ok=True)
    write_json(_RECORD, run)


def _has_results() -> bool:
    return METRICS.exists() or any(path != _RECORD for path in OUTPUT.glob("*"))


def _flatten(value: object, *path: object) -> Iterator[tuple[str, object]]:
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _flatten(item, *path, key)
    else:
        yield ".".join(map(str, path)), value


def _digest(file: Path, most_bytes: int = -1) -> str:
    with file.open("rb") as stream:
        return hashlib.sha256(stream.read(most_bytes)).hexdigest()
