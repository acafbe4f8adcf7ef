"""verl's reward function. It also suits the prompts of `reasonlab curate --format verl`."""

import json
import sys
from pathlib import Path

# verl loads this file by its path, from another folder.
sys.path.insert(0, str(Path(__file__).resolve().parent))
from export_config import CONFIG, HERE
from grader import Grader, GraderError

GRADER = Grader(CONFIG["grader"])


def compute_score(data_source, solution_str, ground_truth, extra_info=None, truncated=False, **_):
    # The question, its choices and its difficulty. Prompts from elsewhere have only the gold.
    reference = json.loads((extra_info or {}).get("reference") or "{}")
    try:
        [reply] = GRADER.grade([{"gold": ground_truth, **reference, "completion": solution_str, "truncated": truncated}])
    except GraderError as error:
        # verl logs an attempt that fails and goes on. train.py stops it on seeing this file.
        (HERE / "grader-error.txt").write_text(str(error), encoding="utf-8")
        raise
    return {"score": float(reply["reward"]), "acc": float(reply["verdict"] == "correct")}
