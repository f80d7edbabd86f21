"""Fine-tunes a pretrained encoder on labelled sentences, and lets it mark others.

    python teacher.py learn MODEL LESSON RATE OUT    MODEL is a name on Hugging Face, or an earlier OUT
    python teacher.py mark MODEL POOL OUT

A line of LESSON has a sentence's `text`, the `chance` that it is a definition, and its `terms`. A line of POOL has a
`text`. For each of those, OUT gets the log-odds of a definition, and the offsets and roles of its word pieces.
"""

import json
import sys
from pathlib import Path

import torch
from batches import batches, padded, schedule
from roles import Role, possible_roles
from torch.nn import functional
from transformers import AutoModelForTokenClassification, AutoTokenizer, PreTrainedModel

MAX_PIECES = 160
PIECES_A_STEP = 1024
# The lowest third of the layers stays as it was pretrained, which saves a quarter of the time.
FROZEN_SHARE = 3


def load(name: str) -> PreTrainedModel:
    """One output for each role, and one more whose mean over the sentence is its log-odds."""
    return AutoModelForTokenClassification.from_pretrained(
        name,
        num_labels=len(Role) + 1,
        hidden_dropout_prob=0.0,
        attention_probs_dropout_prob=0.0,
        attn_implementation="eager",
    )


def read(name: str, texts: list[str]) -> tuple[list[torch.Tensor], list[torch.Tensor]]:
    """Each text's word pieces, and their offsets."""
    pieces = AutoTokenizer.from_pretrained(name)(
        texts, truncation=True, max_length=MAX_PIECES, return_offsets_mapping=True
    )
    return [torch.tensor(ids) for ids in pieces["input_ids"]], [torch.tensor(it) for it in pieces["offset_mapping"]]


def judge(model: PreTrainedModel, pieces: list[torch.Tensor]) -> tuple[torch.Tensor, torch.Tensor]:
    """The log-odds of each sentence, and the log-probabilities of each piece's roles."""
    ids, mask = padded(pieces)
    outputs = model(input_ids=ids, attention_mask=mask).logits.float()
    return (outputs[..., -1] * mask).sum(1) / mask.sum(1), outputs[..., :-1].log_softmax(-1)


def learn(name: str, lesson: Path, rate: float, out: Path) -> None:
    rows = [json.loads(line) for line in lesson.open()]
    pieces, offsets = read(name, [row["text"] for row in rows])
    roles = [possible_roles(own, row["terms"]) for own, row in zip(offsets, rows, strict=True)]
    chances = torch.tensor([float(row["chance"]) for row in rows])

    model = load(name).train()
    layers = model.base_model.encoder.layer
    model.base_model.embeddings.requires_grad_(False)
    layers[: len(layers) // FROZEN_SHARE].requires_grad_(False)
    groups = [
        {"params": [weight for weight in layers.parameters() if weight.requires_grad]},
        {"params": model.classifier.parameters(), "lr": 10 * rate},
    ]
    optimiser = torch.optim.AdamW(groups, lr=rate, fused=True)
    steps = batches([len(own) for own in pieces], PIECES_A_STEP)
    rates = schedule(optimiser, len(steps))
    for number, step in enumerate(steps):
        with torch.autocast("cpu", torch.bfloat16):
            odds, marks = judge(model, [pieces[row] for row in step])
        possible, mask = padded([roles[row] for row in step])
        misses = -marks.masked_fill(~possible & mask[..., None], -1e4).logsumexp(-1)
        loss = functional.binary_cross_entropy_with_logits(odds, chances[step], reduction="sum")
        loss += (misses.sum(1) / mask.sum(1).sqrt()).sum() / 2
        (loss / 32).backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimiser.step()
        optimiser.zero_grad()
        rates.step()
        if number % 100 == 0:
            print(f"{lesson.name}: step {number} of {len(steps)}, loss {loss.item() / len(step):.3f}", file=sys.stderr)
    model.save_pretrained(out)
    AutoTokenizer.from_pretrained(name).save_pretrained(out)


@torch.inference_mode()
def mark(name: str, pool: Path, out: Path) -> None:
    pieces, offsets = read(name, [json.loads(line)["text"] for line in pool.open()])
    model = load(name).to(torch.bfloat16).eval()
    odds, roles = torch.empty(len(pieces)), [torch.empty(0)] * len(pieces)
    for step in batches([len(own) for own in pieces], PIECES_A_STEP):
        odds[step], marks = judge(model, [pieces[row] for row in step])
        for row, own in zip(step, marks.exp().half(), strict=True):
            roles[row] = own[: len(pieces[row])]
    lengths = [len(own) for own in pieces]
    torch.save(
        {"odds": odds, "lengths": lengths, "offsets": torch.cat(offsets).short(), "roles": torch.cat(roles)}, out
    )


if __name__ == "__main__":
    torch.manual_seed(1)
    match sys.argv[1:]:
        case ["learn", name, lesson, rate, out]:
            learn(name, Path(lesson), float(rate), Path(out))
        case ["mark", name, pool, out]:
            mark(name, Path(pool), Path(out))
        case _:
            sys.exit(__doc__)
