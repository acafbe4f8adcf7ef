"""An export's side of verl. verl needs GPUs, so stand-ins take its place."""

import asyncio
import importlib
import os
import sys
from types import SimpleNamespace
from unittest import mock

import torch

from projects import GRPO, Project
from tiny_models import GUESS, MODELS

# Saves its arguments where verl would save a checkpoint.
TRAINER = "import json, sys; json.dump(dict(one.split('=', 1) for one in sys.argv[1:]), open({!r}, 'w'))"


class RewardManagerBase:
    def __init__(self, config, tokenizer, compute_score):
        self.compute_score = compute_score


class Verl(Project):
    def launch(self, *arguments, succeeds=True):
        package = self.folder / "stand-in/verl/trainer"
        package.mkdir(parents=True, exist_ok=True)
        (package / "main_ppo.py").write_text(TRAINER.format(str(self.job / "output/arguments.json")))
        path = mock.patch.dict(os.environ, PYTHONPATH=str(self.folder / "stand-in"))
        printed = self.train(*arguments, patches=[path], succeeds=succeeds)
        return self.read("output/arguments.json") if succeeds else printed

    def test_a_rerun_resumes_only_when_asked_and_only_the_same_run(self):
        self.export("base-with-bos", GRPO, flags=["--to", "verl"])
        self.assertEqual(self.launch()["trainer.resume_mode"], "'disable'")
        self.assertIn("differs in data.seed", self.launch("--resume", "data.seed=7", succeeds=False))
        self.assertEqual(self.launch("--resume")["trainer.resume_mode"], "'auto'")
        again = self.launch()
        self.assertEqual(again["trainer.resume_mode"], "'disable'")
        self.assertTrue((self.job / "output-1/arguments.json").exists())
        self.assertRegex(again["actor_rollout_ref.model.custom_chat_template"], r"^'\{\{ bos_token \}\}")

    def test_sampling_stops_at_the_end_of_a_turn(self):
        self.export("base-with-chatml", GRPO, flags=["--to", "verl"])
        folder = self.launch()["+actor_rollout_ref.rollout.engine_kwargs.vllm.generation_config"].strip("'")
        ends = self.read(f"{folder}/generation_config.json")["eos_token_id"]
        self.assertEqual(MODELS["base-with-chatml"][0].convert_ids_to_tokens(ends), ["<eos>", "<turn>"])

    def test_only_an_answer_after_the_thinking_is_paid(self):
        self.export("opens-thinking", GRPO, flags=["--to", "verl"])
        words = MODELS["opens-thinking"][0]

        def sample(reply):
            prompt, response = (words.encode(text, add_special_tokens=False) for text in ["<pad><bot><think>", reply])
            mask = [token != words.pad_token_id for token in prompt + response]
            batch = {"prompts": prompt, "responses": response, "attention_mask": mask}
            row = {"data_source": "questions", "reward_model": {"ground_truth": "12"}}
            return [SimpleNamespace(batch={key: torch.tensor(one) for key, one in batch.items()}, non_tensor_batch=row)]

        def score():
            config = mock.Mock(**{"actor_rollout_ref.model.path": str(self.folder / "model")})
            function = importlib.import_module("reward").compute_score
            manager = importlib.import_module("reward_manager").ChatRewardManager(config, words, function)
            for reply in [f"{GUESS}<eos><pad>", f"</think>{GUESS}<eos><pad>"]:
                self.note(asyncio.run(manager.run_single(sample(reply)))["reward_score"])

        base = SimpleNamespace(RewardManagerBase=RewardManagerBase)
        verl = {"verl": mock.Mock(), "verl.experimental.reward_loop.reward_manager.base": base}
        self.in_export(score, mock.patch.dict(sys.modules, verl))
        self.assertEqual(self.notes, [0, 1])
