"""Reads config.json, and what was kept out of it so that the folder can be shared: secrets and absolute paths."""

import json
import os
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
CONFIG: dict[str, Any] = json.loads((HERE / "config.json").read_text(encoding="utf-8"))


class MissingVariableError(RuntimeError):
    """The environment lacks a value that config.json refers to."""


def local_paths() -> dict[str, Any]:
    """The paths that `reasonlab export` noted in the user's cache. Empty on any other machine."""
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    file = cache / "reasonlab" / "exports" / f"{CONFIG['localPaths']}.json"
    return dict(json.loads(file.read_text(encoding="utf-8"))) if file.is_file() else {}


def variables() -> dict[str, str]:
    """The value of each `${NAME}` in config.json."""
    local = local_paths()
    values = {name: os.environ.get(name) or local.get(name, "") for name in CONFIG["variables"]}
    missing = [f"{name} to {CONFIG['variables'][name]}" for name, value in values.items() if not value]
    if missing:
        raise MissingVariableError(f"set the environment variable {', and '.join(missing)}")
    return values


def starting_model() -> str:
    """A name on the Hugging Face hub, or a folder. Relative paths start at the export."""
    model = str(CONFIG["model"])
    model = {f"${{{name}}}": value for name, value in variables().items()}.get(model, model)
    return str((HERE / model).resolve()) if (HERE / model).is_dir() else model
