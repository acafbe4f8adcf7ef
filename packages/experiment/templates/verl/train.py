"""Starts verl's trainer with the settings of config.json. Arguments other than --resume, such as trainer.nnodes=2, go to verl."""

import json
import re
import subprocess
import sys
import time

from chat import Chat
from export_config import CONFIG, HERE, MissingVariableError, starting_model
from grader import Grader, GraderError
from run_folder import OUTPUT, OtherRunError, begin_run, check_run, describe_run, write_json


def quoted(value):
    """A value in Hydra's syntax, in which `${...}` and `,` would otherwise have a meaning."""
    if not isinstance(value, str):
        return json.dumps(value, separators=(",", ":"))
    value = re.sub(r"(\\*)(\$\{)", r"\1\1\\\2", value)
    return "'" + re.sub(r"(\\*)('|$)", lambda found: 2 * found[1] + (found[2] and "\\'"), value) + "'"


def overrides(resume=False, **more):
    settings = {
        "actor_rollout_ref.model.path": starting_model(),
        "data.train_files": str(HERE / "data/train.parquet"),
        "data.val_files": str(HERE / "data/test.parquet"),
        "reward.custom_reward_function.path": str(HERE / "reward.py"),
        "reward.reward_manager.source": "importlib",
        "reward.reward_manager.name": "ChatRewardManager",
        "reward.reward_manager.module.path": str(HERE / "reward_manager.py"),
        "trainer.default_local_dir": str(OUTPUT),
        **more,
        **CONFIG["settings"],
        "trainer.resume_mode": "auto" if resume else "disable",
    }
    return [f"{key}={quoted(value)}" for key, value in settings.items()]


def chat_settings():
    """Gives a base model a template, and has vLLM stop at the end of a turn."""
    chat = Chat.load(starting_model())
    write_json(OUTPUT / "generation_config.json", {"eos_token_id": chat.ends})
    settings = {"+actor_rollout_ref.rollout.engine_kwargs.vllm.generation_config": str(OUTPUT)}
    if chat.added_template:
        settings["actor_rollout_ref.model.custom_chat_template"] = chat.added_template
    return settings


def main():
    resume, further = "--resume" in sys.argv, [argument for argument in sys.argv[1:] if argument != "--resume"]
    run = describe_run({key: value for key, _, value in (argument.partition("=") for argument in further)})
    check_run(run, resume=resume)
    Grader(CONFIG["grader"]).close()
    begin_run(run, resume=resume)
    alarm = HERE / "grader-error.txt"
    alarm.unlink(missing_ok=True)
    command = [sys.executable, "-m", "verl.trainer.main_ppo", *overrides(resume, **chat_settings()), *further]
    with subprocess.Popen(command) as trainer:
        while trainer.poll() is None and not alarm.exists():
            time.sleep(0.2)
        trainer.terminate()
    sys.exit(f"Training stopped: {alarm.read_text(encoding='utf-8')}" if alarm.exists() else trainer.returncode)


if __name__ == "__main__":
    try:
        main()
    except (GraderError, MissingVariableError, OtherRunError) as error:
        sys.exit(f"Training stopped: {error}")
