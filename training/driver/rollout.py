"""Plays episodes against the product's own loop, keeping the very tokens that the model sampled."""

from dataclasses import dataclass, field
from typing import Any

import torch
from transformers import PreTrainedModel, PreTrainedTokenizerBase
from trl import GRPOTrainer
from trl.models import unwrap_model_for_generation

from .environment import Exchange, Message
from .plan import Plan


@dataclass
class Rollout:
    prompt_ids: list[int]
    completion_ids: list[int] = field(default_factory=list)
    # 1 for the model's tokens, 0 for the environment's.
    mask: list[int] = field(default_factory=list)
    ending: Message = field(default_factory=dict)

    @property
    def ids(self) -> list[int]:
        return self.prompt_ids + self.completion_ids

    def extend(self, ids: list[int], *, by_model: bool) -> None:
        self.completion_ids += ids
        self.mask += [int(by_model)] * len(ids)


def play(plan: Plan, exchange: Exchange, episodes: list[str], trainer: GRPOTrainer) -> dict[str, Any]:
    """One rollout for each entry: TRL has already repeated each task for its group."""
    tokenizer = trainer.processing_class
    opened = exchange({index: reset_request(episode) for index, episode in enumerate(episodes)})
    rollouts = [Rollout(tokenizer.encode(opened[index]["prompt"])) for index in range(len(episodes))]
    with (
        unwrap_model_for_generation(trainer.model_wrapped, trainer.accelerator) as model,
        torch.no_grad(),
        # Held open, it converts the weights once and not for every token.
        trainer.accelerator.autocast(),
    ):
        while live := {index: rollout for index, rollout in enumerate(rollouts) if not rollout.ending}:
            replies = sample_replies(plan, model, tokenizer, [rollout.ids for rollout in live.values()])
            texts = {index: tokenizer.decode(reply) for index, reply in zip(live, replies, strict=True)}
            answers = exchange({index: {"op": "step", "text": text} for index, text in texts.items()})
            for (index, rollout), reply in zip(live.items(), replies, strict=True):
                rollout.extend(reply, by_model=True)
                answer = answers[index]
                appended = tokenizer.encode(answer["append"], add_special_tokens=False)
                if answer["done"]:
                    rollout.ending = answer
                elif len(rollout.ids) + len(appended) + plan.max_tokens > plan.max_length:
                    rollout.ending = exchange({index: {"op": "close"}})[index]
                else:
                    rollout.extend(appended, by_model=False)
    return {
        "prompt_ids": [rollout.prompt_ids for rollout in rollouts],
        "completion_ids": [rollout.completion_ids for rollout in rollouts],
        "logprobs": None,
        "env_mask": [rollout.mask for rollout in rollouts],
        "endings": [rollout.ending for rollout in rollouts],
    }


def reset_request(episode: str) -> Message:
    phase, task = episode.split(":", 1)
    return {"op": "reset", "task": task, "phase": phase}


def sample_replies(
    plan: Plan, model: PreTrainedModel, tokenizer: PreTrainedTokenizerBase, prompts: list[list[int]]
) -> list[list[int]]:
    """Samples from the unchanged distribution, which is the one that the loss assumes."""
    batch = tokenizer.pad({"input_ids": prompts}, padding_side="left", return_tensors="pt").to(model.device)
    generated = model.generate(
        **batch,
        do_sample=True,
        temperature=1.0,
        top_p=1.0,
        top_k=0,
        repetition_penalty=1.0,
        max_new_tokens=plan.max_tokens,
        stop_strings=plan.stops,
        tokenizer=tokenizer,
        pad_token_id=tokenizer.pad_token_id,
        use_cache=True,
    )
    return [without_padding(row, plan, tokenizer) for row in generated[:, batch["input_ids"].shape[1] :].tolist()]


def without_padding(reply: list[int], plan: Plan, tokenizer: PreTrainedTokenizerBase) -> list[int]:
    end = len(reply)
    while end > 0 and reply[end - 1] == tokenizer.pad_token_id:
        end -= 1
    # Where the padding token also ends a turn, the first of them is the model's own.
    own_ending = tokenizer.pad_token_id == tokenizer.eos_token_id and not tokenizer.decode(reply[:end]).endswith(
        tuple(plan.stops)
    )
    return reply[: max(1, end + own_ending)]
