"""A pretrained encoder with one linear head, and the loop that fits it."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from transformers import AutoModel, AutoTokenizer

from foible.appraisal.local_scores import EMOTION, INTENSITY, LOSS, MET, SITUATION, STORY_OF_LOSS, THREATENED
from training.examples import APPRAISALS, Example, Targets

_CHOICES = (EMOTION, THREATENED, MET)
_LONGEST = 96


@dataclass(frozen=True)
class Recipe:
    encoder: str
    layers: int
    frozen_layers: int
    learning_rate: float
    tokens_a_batch: int


TEACHER = Recipe("FacebookAI/roberta-large", 20, 8, 3e-5, 600)
STUDENT = Recipe("sentence-transformers/all-MiniLM-L6-v2", 6, 0, 2e-4, 1200)


class Network(nn.Module):
    def __init__(self, recipe: Recipe) -> None:
        super().__init__()
        self.recipe = recipe
        self.tokenizer = AutoTokenizer.from_pretrained(recipe.encoder)
        self.encoder = AutoModel.from_pretrained(
            recipe.encoder,
            num_hidden_layers=recipe.layers,
            add_pooling_layer=False,
            hidden_dropout_prob=0.0,
            attention_probs_dropout_prob=0.0,
        )
        self.head = nn.Linear(self.encoder.config.hidden_size, APPRAISALS.stop)
        self._start_reader_mark_as_a_pronoun()
        if recipe.frozen_layers:
            self.encoder.embeddings.requires_grad_(False)
            self.encoder.encoder.layer[: recipe.frozen_layers].requires_grad_(False)
            for part in self.encoder.encoder.layer[: recipe.frozen_layers].modules():
                if isinstance(part, nn.Linear):
                    part.bfloat16()

    def _start_reader_mark_as_a_pronoun(self) -> None:
        table = self.encoder.embeddings.word_embeddings.weight.data
        for space in ("", " "):
            mark, *pronouns = (self.tokens([space + word])[0][1] for word in ("@", "I", "you", "me"))
            table[mark] = table[pronouns].mean(0)

    def tokens(self, texts: Sequence[str]) -> list[list[int]]:
        return list(self.tokenizer(list(texts), truncation=True, max_length=_LONGEST)["input_ids"])

    def forward(self, tokens: Tensor, mask: Tensor) -> Tensor:
        states = self.encoder(input_ids=tokens, attention_mask=mask).last_hidden_state
        return self.head((states * mask[..., None]).sum(1) / mask.sum(1, keepdim=True))

    def logits(self, rows: list[list[int]]) -> Tensor:
        padded = self.tokenizer.pad({"input_ids": rows}, return_tensors="pt")
        with torch.autocast("cpu", torch.bfloat16):
            return self(padded["input_ids"], padded["attention_mask"]).float()


def scores_of(logits: Tensor) -> Tensor:
    """Probabilities, laid out as the targets are."""
    return torch.cat(
        [
            logits[:, EMOTION].softmax(-1),
            logits[:, SITUATION].sigmoid(),
            logits[:, THREATENED].softmax(-1),
            logits[:, MET].softmax(-1),
            logits[:, INTENSITY:].sigmoid(),
        ],
        dim=-1,
    )


def _error(logits: Tensor, targets: Tensor) -> Tensor:
    known, targets = ~targets.isnan(), targets.nan_to_num()
    emotion, threatened, met = (-(logits[:, at].log_softmax(-1) * targets[:, at]).sum() for at in _CHOICES)
    each = functional.binary_cross_entropy_with_logits(logits, targets, reduction="none") * known
    return (
        emotion
        + 0.5 * (threatened + met)
        + 3 * each[:, INTENSITY].sum()
        + each[:, LOSS].sum()
        + 0.5 * each[:, STORY_OF_LOSS].sum()
        + each[:, SITUATION].sum()
        + 0.15 * each[:, APPRAISALS].sum()
    )


def _batches(rows: list[list[int]], tokens_a_batch: int, blur: float = 0) -> Iterator[list[int]]:
    """Rows of about one length go together, so that little is padding."""
    batch: list[int] = []
    longest = 0
    for at in sorted(range(len(rows)), key=lambda at: len(rows[at]) * (1 + blur * random.random())):
        batch.append(at)
        longest = max(longest, len(rows[at]))
        if len(batch) * longest >= tokens_a_batch:
            yield batch
            batch, longest = [], 0
    if batch:
        yield batch


def fit(network: Network, examples: Sequence[Example], first_rate: float, last_rate: float) -> None:
    """One pass. The learning rate warms up, and runs between these two shares of the recipe's."""
    rows = network.tokens([example.text for example in examples])
    targets = torch.from_numpy(np.stack([example.targets for example in examples]))
    batches = list(_batches(rows, network.recipe.tokens_a_batch, blur=0.25))
    random.shuffle(batches)
    learning = [weight for weight in network.encoder.parameters() if weight.requires_grad]
    optimizer = torch.optim.AdamW([{"params": learning}, {"params": network.head.parameters()}], fused=True)
    network.train()
    for step, batch in enumerate(batches):
        share = (first_rate + (last_rate - first_rate) * step / len(batches)) * min(1, (step + 1) / 20)
        optimizer.param_groups[0]["lr"] = share * network.recipe.learning_rate
        optimizer.param_groups[1]["lr"] = share * 1e-3
        error = _error(network.logits([rows[at] for at in batch]), targets[batch])
        (error * len(batches) / len(rows)).backward()
        optimizer.step()
        optimizer.zero_grad()
        if step % 50 == 0:
            print(f"step {step} of {len(batches)}: error {error.item() / len(batch):.2f}", flush=True)


@torch.no_grad()
def predict(network: Network, texts: Sequence[str]) -> Targets:
    network.eval()
    rows = network.tokens(texts)
    scores = torch.empty(len(rows), APPRAISALS.stop)
    for batch in _batches(rows, 2000):
        scores[batch] = scores_of(network.logits([rows[at] for at in batch]))
    return scores.numpy()
