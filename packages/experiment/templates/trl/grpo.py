"""TRL's GRPOTrainer, with two changes that none of its arguments can make."""

from collections.abc import Callable
from typing import Any

from torch.optim import Optimizer
from torch.optim.lr_scheduler import LambdaLR, LRScheduler
from trl import GRPOTrainer


class RecipeGRPOTrainer(GRPOTrainer):
    """Samples a round in batches, and gives all of a round's updates one learning rate.

    Args:
        sampling_batch: The most sequences that transformers samples at once. vLLM manages its own memory.
    """

    def __init__(self, *arguments: Any, sampling_batch: int, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.sampling_batch = sampling_batch

    def _generate_single_turn(self, prompt_ids: list[list[int]], *arguments: Any, **options: Any) -> Any:
        generate = super()._generate_single_turn
        if self.use_vllm:
            return generate(prompt_ids, *arguments, **options)
        completions: list[list[int]] = []
        for start in range(0, len(prompt_ids), self.sampling_batch):
            completions += generate(prompt_ids[start : start + self.sampling_batch], *arguments, **options)[0]
        # Only vLLM also gives log-probabilities and a sampling mask.
        return completions, None, None

    def create_scheduler(self, num_training_steps: int, optimizer: Optimizer | None = None) -> LRScheduler:
        """TRL's schedule, held at its value from the first update of each round."""
        updates: int = self.num_iterations

        def by_round(rate: Callable[[int], float]) -> Callable[[int], float]:
            return lambda step: rate(step - step % updates)

        scheduler = super().create_scheduler(num_training_steps, optimizer)
        if isinstance(scheduler, LambdaLR):
            scheduler.lr_lambdas = [by_round(rate) for rate in scheduler.lr_lambdas]
        return scheduler
