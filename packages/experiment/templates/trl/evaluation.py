"""Tests a model: one sample for each problem of each test set."""

import json
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import torch
from accelerate import PartialState
from accelerate.utils import gather_object
from transformers import GenerationConfig, PreTrainedModel, set_seed

from chat import Chat, Reply
from export_config import CONFIG, HERE
from grader import Grader
from run_folder import write_text

Row = dict[str, Any]


def read_rows(file: str) -> list[Row]:
    """The rows of one of the export's data files."""
    return [json.loads(line) for line in (HERE / file).read_bytes().splitlines()]


def grader_line(reference: str, replies: Sequence[Reply], max_tokens: int) -> Row:
    """A problem and the attempts at it, as the grader takes them."""
    return {
        **json.loads(reference),
        "completion": [reply.text for reply in replies],
        "length": [reply.length for reply in replies],
        "truncated": [not reply.ended for reply in replies],
        "maxTokens": max_tokens,
    }


def sampling_batch() -> int:
    """The most sequences to sample at once."""
    return int(CONFIG["samplingBatch"] or CONFIG["deviceBatch"])


def _sample(model: PreTrainedModel, chat: Chat, rows: Sequence[Row], test: Mapping[str, Any]) -> Iterator[Reply]:
    temperature, size = float(test["temperature"]), sampling_batch()
    sampling = {"do_sample": True, "temperature": temperature, "top_k": 0} if temperature else {}
    for start in range(0, len(rows), size):
        prompts = [chat.prompt_tokens(row["prompt"]) for row in rows[start : start + size]]
        inputs = chat.tokenizer.pad({"input_ids": prompts}, return_tensors="pt").to(model.device)
        written = model.generate(**inputs, max_new_tokens=test["maxTokens"], **sampling)
        yield from map(chat.read, prompts, written[:, inputs["input_ids"].shape[1] :].tolist())


def _attempt(model: PreTrainedModel, chat: Chat, grader: Grader, test: Mapping[str, Any]) -> list[Row]:
    """The graded replies of all processes to a test set, as rows that `reasonlab grade` reads."""
    state = PartialState()
    rows = read_rows(test["data"])[state.process_index :: state.num_processes]
    replies = list(_sample(model, chat, rows, test))
    pairs = list(zip(rows, replies, strict=True))
    grades = grader.grade([grader_line(row["reference"], [reply], test["maxTokens"]) for row, reply in pairs])
    graded = [
        {
            "set": test["name"],
            **json.loads(row["reference"]),
            "completion": reply.text,
            "truncated": not reply.ended,
            "verdict": grade["verdict"][0],
        }
        for (row, reply), grade in zip(pairs, grades, strict=True)
    ]
    return list(gather_object(graded))


def evaluate(model: PreTrainedModel, chat: Chat, grader: Grader, seed: int, replies: Path) -> dict[str, float]:
    """Gives the shares that are right and that are cut off, for each test set, and writes every reply to a file."""
    state = PartialState()
    set_seed(seed + state.process_index)
    model.to(state.device)
    # The model's own defaults, such as a top-k, would change what is measured.
    model.generation_config = GenerationConfig(eos_token_id=chat.ends, pad_token_id=chat.tokenizer.pad_token_id)
    metrics: dict[str, float] = {}
    lines: list[str] = []
    for test in CONFIG["evaluate"]["sets"]:
        with torch.inference_mode():
            rows = _attempt(model, chat, grader, test)
        suffix = f"/{test['name']}" if test["name"] else ""
        metrics[f"accuracy{suffix}"] = sum(row["verdict"] == "correct" for row in rows) / len(rows)
        metrics[f"truncated{suffix}"] = sum(row["truncated"] for row in rows) / len(rows)
        lines += [json.dumps(row) + "\n" for row in rows]
    if state.is_main_process:
        write_text(replies, "".join(lines))
    return metrics
