"""Reads a reply's tokens for reward.py. verl's own manager hides the markers of thinking, and whether a reply ended."""

import asyncio
import sys
from pathlib import Path
from typing import Any

from verl import DataProto
from verl.experimental.reward_loop.reward_manager.base import RewardManagerBase

# verl loads this file by its path, from another folder.
sys.path.insert(0, str(Path(__file__).resolve().parent))
from chat import Chat


class ChatRewardManager(RewardManagerBase):
    """Scores one attempt at a time, with the function that `reward.custom_reward_function` names."""

    def __init__(self, config: Any, tokenizer: Any, compute_score: Any, **_: object) -> None:
        super().__init__(config, tokenizer, compute_score)
        self.chat = Chat.load(config.actor_rollout_ref.model.path)

    async def run_single(self, data: DataProto) -> dict[str, Any]:
        """Gives the reward of the last sequence, and the figures that verl logs."""
        tensors, row = data[-1].batch, data[-1].non_tensor_batch
        # The mask covers the prompt and then the response, and is 0 on the padding of both.
        mask, width = tensors["attention_mask"].bool(), len(tensors["prompts"])
        reply = self.chat.read(tensors["prompts"][mask[:width]].tolist(), tensors["responses"][mask[width:]].tolist())
        result = await asyncio.to_thread(
            self.compute_score,
            data_source=row["data_source"],
            solution_str=reply.text,
            ground_truth=row["reward_model"]["ground_truth"],
            extra_info=row.get("extra_info"),
            truncated=not reply.ended,
        )
        return {"reward_score": result["score"], "reward_extra_info": result}
