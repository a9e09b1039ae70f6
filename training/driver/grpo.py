"""GRPO on whole episodes. The environment computes the reward; only the model's own tokens carry loss."""

from collections.abc import Callable
from functools import partial
from statistics import fmean

from datasets import Dataset
from trl import GRPOConfig, GRPOTrainer

from .environment import Message, open_environment
from .plan import Plan
from .rollout import play
from .stage import adapter, shared_settings, train_and_save


def run_grpo(plan: Plan) -> None:
    settings = GRPOConfig(
        **shared_settings(plan, "grpo"),
        num_generations=plan.generations,
        gradient_accumulation_steps=plan.generations * plan.groups,
        max_steps=plan.grpo_steps,
        learning_rate=plan.grpo_rate,
        lr_scheduler_type="constant",
        max_completion_length=plan.max_length,
    )
    with open_environment(plan.environment) as exchange:
        trainer = GRPOTrainer(
            str(plan.model_folder("sft")),
            episode_reward,
            settings,
            train_dataset=Dataset.from_dict({"prompt": plan.episodes}),
            peft_config=adapter(plan),
            rollout_func=partial(play, plan, exchange),
        )
        train_and_save(trainer, plan, "grpo")
    if not any(row.get("grad_norm") for row in trainer.state.log_history):
        print("GRPO changed nothing: the episodes of each group all earned the same. Train longer in SFT.")


def episode_reward(endings: list[Message], log_metric: Callable[[str, float], None], **_: object) -> list[float]:
    for part in endings[0]["parts"]:
        log_metric(f"parts/{part}", fmean(ending["parts"][part] for ending in endings))
    return [ending["reward"] for ending in endings]
