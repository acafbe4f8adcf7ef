"""An export's train.py, in real TRL."""

import os
from unittest import mock

from safetensors.torch import load_file
from transformers import AutoTokenizer, LlamaForCausalLM
from trl import GRPOTrainer, SFTTrainer

from projects import GRPO, SFT, Project, watching
from tiny_models import GUESS

ASKED = r"What is \d+ plus \d+\?\n\n.*\\boxed\{\}\."
LENGTH_REWARD = {"reward": [{"use": "length", "weight": 0.1}, "random"], "samples": 4}


class ChatTemplates(Project):
    def imitated(self, model):
        """The first trace that SFT gets: what is only read, and what is trained."""
        self.export(model, SFT)
        self.train(patches=[watching(SFTTrainer, "train", lambda trainer, **_: self.note(trainer.train_dataset[0]))])
        [row], words = self.notes, AutoTokenizer.from_pretrained(self.folder / "model")
        start = row["labels"].count(-100)
        return words.decode(row["input_ids"][:start]), words.decode(row["labels"][start:])

    def results(self, model):
        """The reward of the first round, and the accuracy in both tests."""
        self.export(model, GRPO)
        self.train()
        metrics = self.read("metrics.json")
        return metrics["stages"][0]["log"][0]["reward"], metrics["initialAccuracy"], metrics["accuracy"]

    def test_thinking_is_trained_though_the_template_drops_it(self):
        prompt, reply = self.imitated("drops-thinking")
        self.assertRegex(prompt, f"^<bos><you>{ASKED}<bot><think>$")
        self.assertEqual(reply, "Count up.\n</think>\n\n\\boxed{12}<eos>")

    def test_a_base_model_has_one_start_token_in_imitation(self):
        self.assertRegex(self.imitated("base-with-bos")[0], f"^<bos>{ASKED}\n$")

    def test_a_guess_in_thinking_that_the_prompt_opened_earns_nothing(self):
        self.assertEqual(self.results("opens-thinking"), (0, 0, 0))

    def test_an_answer_after_that_thinking_is_paid(self):
        self.assertEqual(self.results("closes-thinking"), (1, 1, 1))

    def test_a_guess_between_special_tokens_earns_nothing(self):
        self.assertEqual(self.results("special-thinking"), (0, 0, 0))

    def test_a_reply_that_ends_its_turn_has_ended(self):
        self.export("base-with-chatml", {**GRPO, "reward": ["correct", "format"]})
        self.train()
        self.assertEqual(self.read("metrics.json")["stages"][0]["log"][0]["reward"], 2)
        for name in ["initial", "final"]:
            [row] = self.read_lines(f"output/{name}-replies.jsonl")
            self.assertEqual((row["completion"], row["truncated"], row["verdict"]), (GUESS, False, "correct"))


class Settings(Project):
    def test_device_batch_limits_sampling_and_each_prompt_has_one_start_token(self):
        self.export("base-with-bos", {**GRPO, "problems": {"count": 2}, "samples": 3, "rounds": 1}, tested=2)
        self.configure(lambda config: config.update(deviceBatch=1))
        start = AutoTokenizer.from_pretrained(self.folder / "model").bos_token_id
        starts = watching(LlamaForCausalLM, "generate", lambda _, input_ids, **__: self.note(input_ids.tolist()))
        self.assertIn("replies were cut off", self.train(patches=[starts]))
        self.assertEqual([[row.count(start) for row in batch] for batch in self.notes], [[1]] * (2 + 6 + 2))

    def test_the_updates_of_a_round_share_its_rate(self):
        optimizer = {"schedule": "linear", "warmup": 0.25}
        self.export(
            "base-with-bos", {**GRPO, "rule": {"use": "grpo", "updates": 2}, "rounds": 4, "optimizer": optimizer}
        )
        self.train()
        peak = self.read("config.json")["stages"][0]["settings"]["learning_rate"]
        rates = [
            round(3 * step["learning_rate"] / peak, 6) for step in self.read("metrics.json")["stages"][0]["log"][:-1]
        ]
        self.assertEqual(rates, [0, 0, 3, 3, 2, 2, 1, 1])

    def test_a_secret_comes_from_the_environment(self):
        (self.folder / "judge.mjs").write_text(
            "import { z } from 'zod'; export default { name: 'judge', options: { apiKey: z.string() },"
            "create: ({ apiKey }) => ({ score: ({ correct }) => correct.map(() => apiKey.length) }) };"
        )
        self.export("base-with-chatml", {**GRPO, "reward": [{"use": "./judge.mjs", "apiKey": "written"}]})
        self.assertIn("REASONLAB_API_KEY to the value of train.0.reward.0.apiKey", self.train(succeeds=False))
        self.train(patches=[mock.patch.dict(os.environ, REASONLAB_API_KEY='a"b\\')])
        self.assertEqual(self.read("metrics.json")["stages"][0]["log"][0]["reward"], 4)
        self.train("--resume", patches=[mock.patch.dict(os.environ, REASONLAB_API_KEY="changed")])


class Resuming(Project):
    def weights(self, folder):
        return {name: one.tolist() for name, one in load_file(self.job / folder / "stage-2/model.safetensors").items()}

    def test_a_killed_run_keeps_its_first_test_and_ends_as_an_unbroken_one(self):
        self.export("base-with-bos", SFT, {**GRPO, **LENGTH_REWARD, "rounds": 4})
        self.configure(lambda config: config["settings"].update(save_steps=1))
        kill = watching(GRPOTrainer, "training_step", lambda trainer, *_: trainer.state.global_step < 2 or os._exit(9))
        self.train("--seed", "3", patches=[kill], succeeds=False)
        self.assertFalse((self.job / "metrics.json").exists())
        self.assertEqual(self.read("output/initial-test.json")["accuracy"], 0)
        self.assertEqual(len(self.read_lines("output/initial-replies.jsonl")), 1)

        self.assertIn("differs in --seed", self.train("--resume", "--seed", "7", succeeds=False))
        # As if the kill had come while the next checkpoint was being written.
        (self.job / "output/stage-2/checkpoint-3").mkdir()
        sampled = watching(LlamaForCausalLM, "generate", lambda _, input_ids, **__: self.note(len(input_ids)))
        self.train("--resume", patches=[sampled])
        self.assertEqual(self.notes, [4, 4, 1])

        self.assertIn("output-1/", self.train("--seed", "3"))
        self.assertEqual(self.weights("output-1"), self.weights("output"))
        self.assertTrue((self.job / "output-1/metrics.json").exists())

    def test_other_settings_or_data_are_refused(self):
        self.export("base-with-bos", SFT)
        self.train()
        self.configure(lambda config: config["stages"][0]["settings"].update(learning_rate=1))
        (self.job / "data/test.jsonl").write_text("")
        self.assertIn("stages.0.settings.learning_rate, data/test.jsonl", self.train("--resume", succeeds=False))
