"""Runs the stages of config.json with TRL, tests the model before and after, and writes metrics.json."""

import argparse
import gc
import json
import os
import sys

import torch
from accelerate import PartialState
from datasets import Dataset
from transformers import AutoModelForCausalLM
from trl import GRPOConfig, SFTConfig, SFTTrainer

from chat import Chat
from evaluation import evaluate, grader_line, read_rows, sampling_batch
from export_config import CONFIG, HERE, MissingVariableError, starting_model
from grader import Grader, GraderError
from grpo import RecipeGRPOTrainer
from run_folder import METRICS, OUTPUT, OtherRunError, begin_run, check_run, describe_run, read_json, stored_run, write_json

ON_CPU = not torch.accelerator.is_available()
HAS_BF16 = torch.cuda.is_available() and torch.cuda.is_bf16_supported()
# Above this share of replies cut off, a test says more about the limit than about the model.
MANY_CUT_OFF = 0.2


def load(path):
    gc.collect()
    torch.cuda.empty_cache()
    chat = Chat.load(path, thinking=CONFIG["thinking"])
    model = AutoModelForCausalLM.from_pretrained(path, dtype=torch.float32)
    # TRL stops sampling at these, and so does whoever loads the trained model.
    model.generation_config.eos_token_id = chat.ends
    return model, chat


def example(chat, row):
    """A trace as tokens. Left to TRL, the chat template could drop its thinking."""
    completion = row["completion"]
    prompt = chat.prompt_tokens(row["prompt"])
    reply = chat.reply_tokens(row["prompt"], completion if isinstance(completion, str) else completion[-1]["content"])
    return {"input_ids": prompt + reply, "completion_mask": [0] * len(prompt) + [1] * len(reply)}


def reward_function(grader, chat, settings):
    def reward(prompts, completion_ids, reference, log_metric, trainer_state, **_):
        size, lines = settings.num_generations, []
        for at in range(0, len(reference), size):
            prompt = chat.prompt_tokens(prompts[at])
            replies = [chat.read(prompt, tokens) for tokens in completion_ids[at : at + size]]
            # A reward's chance follows the step, and not the grader's count of lines, which a resumed run starts anew.
            seed = f"{settings.seed}/{trainer_state.global_step}/{at}"
            lines.append({**grader_line(reference[at], replies, settings.max_completion_length), "rewardSeed": seed})
        grades = grader.grade(lines)
        log_metric("accuracy", sum(grade["verdict"].count("correct") for grade in grades) / len(reference))
        return [value for grade in grades for value in grade["reward"]]

    return reward


def split_batch(stage):
    """Shares the recipe's batch among the processes. Each gets whole groups, since a reward may compare their attempts."""
    processes, groups = PartialState().num_processes, stage["batch"] // stage["settings"].get("num_generations", 1)
    if groups % processes:
        raise SystemExit(f"{stage['name']} has {groups} prompts in a batch, which {processes} processes cannot share evenly")
    share = stage["batch"] // processes
    size = max(size for size in range(1, CONFIG["deviceBatch"] + 1) if share % size == 0)
    return {"per_device_train_batch_size": size, "gradient_accumulation_steps": share // size}


def last_checkpoint(folder):
    """The newest that is whole. The trainer writes its state last."""
    for checkpoint in sorted(folder.glob("checkpoint-*"), key=lambda path: -int(path.name.split("-")[-1])):
        try:
            if read_json(checkpoint / "trainer_state.json"):
                return str(checkpoint)
        except ValueError:
            continue
    return None


def train(stage, path, grader, options):
    """Saves the trained model in output/, and gives the log. The model at `path` is also the reference of the KL penalty."""
    folder = OUTPUT / stage["name"]
    model, chat = load(path)
    rows = read_rows(stage["data"])
    given = {**CONFIG["settings"], **split_batch(stage), "seed": options.seed, "use_cpu": ON_CPU, **stage["settings"]}
    given["bf16"] = given["bf16"] and HAS_BF16
    if stage["trainer"] == "SFTTrainer":
        data = Dataset.from_list([example(chat, row) for row in rows])
        trainer = SFTTrainer(model, SFTConfig(str(folder), **given), train_dataset=data, processing_class=chat.tokenizer)
    else:
        given = {"use_vllm": options.vllm, "chat_template_kwargs": chat.template_arguments, **given}
        settings = GRPOConfig(str(folder), **given)
        if settings.use_vllm and settings.vllm_importance_sampling_correction:
            PartialState().print(
                "With vLLM, TRL multiplies the loss by importance weights that the recipe does not have "
                f"({settings.vllm_importance_sampling_mode}, up to {settings.vllm_importance_sampling_clip_max}); see README.md."
            )
        trainer = RecipeGRPOTrainer(
            model,
            reward_function(grader, chat, settings),
            settings,
            train_dataset=Dataset.from_list(rows),
            processing_class=chat.tokenizer,
            sampling_batch=sampling_batch(),
        )
    trainer.train(resume_from_checkpoint=last_checkpoint(folder))
    trainer.save_model()
    return {"name": stage["name"], "log": trainer.state.log_history}


def test(path, grader, seed, name):
    metrics = evaluate(*load(path), grader, seed, OUTPUT / f"{name}-replies.jsonl")
    if metrics["truncated"] > MANY_CUT_OFF and PartialState().is_main_process:
        print(
            f"{metrics['truncated']:.0%} of the {name} test's replies were cut off. A model that thinks needs thousands of "
            "tokens: raise maxTokens and max_completion_length in config.json.",
            file=sys.stderr,
        )
    return metrics


def once(name, work, *arguments):
    """Saves what a part of the run gives as soon as it is done, so that a resumed run does not do it again."""
    state, file = PartialState(), OUTPUT / f"{name}.json"
    result = read_json(file) or work(*arguments)
    state.wait_for_everyone()
    if state.is_main_process:
        write_json(file, result)
    return result


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, help="samples and shuffles in another way")
    parser.add_argument("--resume", action="store_true", help="go on with the run in output/")
    parser.add_argument("--vllm", action="store_true", help="sample with vLLM, on the same GPUs")
    options = parser.parse_args()
    os.chdir(HERE)
    if options.seed is None:
        options.seed = stored_run().get("--seed", CONFIG["seed"]) if options.resume else CONFIG["seed"]
    state = PartialState(cpu=ON_CPU)
    for stage in CONFIG["stages"]:
        split_batch(stage)
    run = describe_run({"--seed": options.seed, "--vllm": options.vllm, "the number of processes": state.num_processes})
    check_run(run, resume=options.resume)
    graders = [Grader(stage["grader"]) if "grader" in stage else None for stage in CONFIG["stages"]]
    tester = Grader(CONFIG["evaluate"]["grader"])
    state.wait_for_everyone()
    if state.is_main_process:
        begin_run(run, resume=options.resume)
    state.wait_for_everyone()

    path, logs = starting_model(), []
    initial = once("initial-test", test, path, tester, options.seed, "initial")
    metrics = {f"initial{name[0].upper()}{name[1:]}": value for name, value in initial.items()}
    state.print(json.dumps(metrics), flush=True)
    for stage, grader in zip(CONFIG["stages"], graders):
        logs.append(once(stage["name"], train, stage, path, grader, options))
        path = f"output/{stage['name']}"
    metrics |= once("final-test", test, path, tester, options.seed, "final")
    if state.is_main_process:
        write_json(METRICS, {**metrics, "model": path, "stages": logs})
        print(json.dumps(metrics))
    state.destroy_process_group()


if __name__ == "__main__":
    try:
        main()
    except (GraderError, MissingVariableError, OtherRunError) as error:
        sys.exit(f"Training stopped: {error}")
