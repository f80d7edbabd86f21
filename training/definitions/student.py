"""Trains the network of crates/core/src/definitions/network/ to do as its teacher does.

    python student.py FOLDER TEACHER EPOCHS TEMPERATURE HIDING

FOLDER holds `pool.jsonl`, the teacher's `pool.marks` of it, and the labelled `lesson.jsonl`, each with the `.words`
that lexmine made of it. It gets the network's `vocabulary` and `weights`, and in `check.txt` some of its outputs.
The teacher's log-odds and the student's are compared after both are divided by TEMPERATURE. HIDING is the least chance
that a word is shown as an unknown one.
"""

import json
import sys
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import numpy
import torch
from batches import batches, padded, schedule
from roles import Role, possible_roles
from torch import nn
from torch.nn import functional
from transformers import AutoModel, AutoTokenizer

WIDTH = 128
LAYERS = 5
SPELLING_ROWS = 6144
MAX_VOCABULARY = 24_000
MIN_COUNT = 6
WORDS_A_STEP = 2048
RATE = 4e-3
# A word that occurs this often is hidden half of the time, since new text has unknown words.
HALF_HIDDEN_COUNT = 8
# The teacher's marks count for this much in a sentence that it takes for no definition.
MIN_MARK_WEIGHT = 0.1
CHECKED_SENTENCES = 24


@dataclass
class Sentence:
    text: str
    # For each word: where it starts and ends, the hash of its form, and its rows in the table of spellings.
    words: torch.Tensor
    chance: float
    # For each word, the probability of each role, or zeros if nothing is known.
    roles: torch.Tensor
    # Whether those are the teacher's opinion, and not a label.
    is_taught: bool = False


@dataclass
class Settings:
    epochs: int
    temperature: float
    hiding: float


def convolve(layer: nn.Linear, states: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
    """The core keeps a normalised state in a byte, which holds numbers up to 127 / 32."""
    normal = functional.rms_norm(states, [WIDTH], eps=1e-6).clamp(-127 / 32, 127 / 32) * mask
    edged = functional.pad(normal.to(torch.bfloat16 if torch.is_autocast_enabled("cpu") else torch.float), (0, 0, 1, 1))
    return layer(torch.cat([edged[:, :-2], edged[:, 1:-1], edged[:, 2:]], -1))


class Student(nn.Module):
    def __init__(self, vectors: torch.Tensor) -> None:
        super().__init__()
        self.words = nn.Embedding.from_pretrained(vectors, freeze=False)
        self.spellings = nn.Embedding.from_pretrained(0.05 * torch.randn(SPELLING_ROWS, WIDTH // 2), freeze=False)
        self.layers = nn.ModuleList(nn.Linear(3 * WIDTH, 2 * WIDTH) for _ in range(LAYERS))
        self.output = nn.Linear(3 * WIDTH, len(Role) + 1)

    def forward(self, inputs: torch.Tensor, mask: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        """From each word's rows to the log-odds of each sentence, and the log-probabilities of each word's roles."""
        states = torch.cat([self.words(inputs[..., 0]), self.spellings(inputs[..., 1:]).sum(2)], -1)
        mask = mask[..., None]
        for layer in self.layers:
            values, gates = convolve(layer, states, mask).chunk(2, -1)
            left, right, own = (values * gates.relu()).split([WIDTH // 4, WIDTH // 4, WIDTH // 2], -1)
            right = right.masked_fill(~mask, -1e4).flip(1).cummax(1).values.flip(1) * mask
            states = states + torch.cat([left.cummax(1).values, right, own], -1)
        outputs = convolve(self.output, states, mask).float()
        return outputs[..., -1].masked_fill(~mask[..., 0], -1e4).logsumexp(1), outputs[..., :-1].log_softmax(-1)


def read(path: Path) -> list[tuple[dict, torch.Tensor]]:
    """Each row of a file with its words."""
    rows = [json.loads(line) for line in path.with_suffix(".jsonl").open()]
    numbers = torch.from_numpy(numpy.fromfile(path.with_suffix(".words"), "<u4").astype("int64")).view(-1, 8)
    words = numbers[:, 1:].split(numbers[:, 0].bincount(minlength=len(rows)).tolist())
    return list(zip(rows, words, strict=True))


def labelled_sentences(folder: Path) -> list[Sentence]:
    def sentence(row: dict, words: torch.Tensor) -> Sentence:
        possible = possible_roles(words[:, :2], row["terms"]).float()
        return Sentence(row["text"], words, row["chance"], possible * (possible.sum(1, keepdim=True) == 1))

    return [sentence(row, words) for row, words in read(folder / "lesson")]


def word_roles(words: torch.Tensor, offsets: torch.Tensor, roles: torch.Tensor) -> torch.Tensor:
    """A word has the mean roles of the teacher's pieces that it touches.

    A piece such as 是一种 holds several words, and a span may start or end inside it. So where the roles change at the
    edge of such a piece, the word at that edge teaches nothing.
    """
    shared = (torch.minimum(words[:, 1:2], offsets[:, 1]) - torch.maximum(words[:, :1], offsets[:, 0])).relu()
    means = shared / shared.sum(1, keepdim=True).clamp(1) @ roles
    is_tied = functional.pad((shared[:-1] * shared[1:]).sum(1) > 0, (1, 1))
    changes = functional.pad((means[:-1] - means[1:]).abs().sum(1) / 2, (1, 1))
    doubts = torch.maximum(changes[:-1] * is_tied[1:], changes[1:] * is_tied[:-1])
    return means * (1 - doubts[:, None]).relu() ** 4


def marked_sentences(folder: Path) -> list[Sentence]:
    marks = torch.load(folder / "pool.marks")
    offsets, roles = marks["offsets"].split(marks["lengths"]), marks["roles"].float().split(marks["lengths"])
    rows = zip(read(folder / "pool"), marks["odds"].sigmoid().tolist(), offsets, roles, strict=True)
    return [
        Sentence(row["text"], words, chance, word_roles(words, *pieces), True) for (row, words), chance, *pieces in rows
    ]


@torch.no_grad()
def first_vectors(teacher: str, words: list[str]) -> torch.Tensor:
    """The main components of the teacher's own vectors of the words, after a row of zeros for unknown ones."""
    table = AutoModel.from_pretrained(teacher).get_input_embeddings().weight.float()
    pieces = AutoTokenizer.from_pretrained(teacher)([f" {word}" for word in words], add_special_tokens=False)
    vectors = torch.stack([table[ids or [0]].mean(0) for ids in pieces["input_ids"]])
    vectors = functional.normalize(vectors - vectors.mean(0), dim=1)
    reduced = vectors @ torch.linalg.eigh(vectors.T @ vectors).eigenvectors[:, -WIDTH // 2 :]
    return functional.pad(0.3 * reduced / reduced.std(), (0, 0, 1, 0))


def vocabulary_of(sentences: list[Sentence]) -> tuple[list[int], list[int], list[str]]:
    """The commonest forms, their counts and their spellings."""
    counts: Counter[int] = Counter()
    spellings: dict[int, str] = {}
    for sentence in sentences:
        for start, end, form in sentence.words[:, :3].tolist():
            counts[form] += 1
            if form not in spellings or start > 0 and not spellings[form].islower():
                spellings[form] = sentence.text[start:end]
    forms = [form for form, count in counts.most_common(MAX_VOCABULARY) if count >= MIN_COUNT]
    return forms, [counts[form] for form in forms], [spellings[form] for form in forms]


def inputs_of(words: torch.Tensor, row_of: dict[int, int]) -> torch.Tensor:
    return torch.cat([torch.tensor([[row_of.get(form, 0)] for form in words[:, 2].tolist()]), words[:, 3:]], 1)


def train(
    model: Student, sentences: list[Sentence], inputs: list[torch.Tensor], counts: list[int], settings: Settings
) -> None:
    hiding = (HALF_HIDDEN_COUNT / (HALF_HIDDEN_COUNT + torch.tensor([0, *counts]))).clamp(min=settings.hiding)
    chances = torch.tensor([float(sentence.chance) for sentence in sentences])
    heat = torch.tensor([settings.temperature if sentence.is_taught else 1.0 for sentence in sentences])
    targets = (chances.logit() / heat).sigmoid()
    steps = [step for _ in range(settings.epochs) for step in batches([len(own) for own in inputs], WORDS_A_STEP)]
    optimiser = torch.optim.AdamW(model.parameters(), lr=RATE, betas=(0.9, 0.99), weight_decay=0.05, fused=True)
    rates = schedule(optimiser, len(steps))
    for number, step in enumerate(steps):
        rows, mask = padded([inputs[row] for row in step])
        rows[..., 0] *= torch.rand(mask.shape) >= hiding[rows[..., 0]]
        with torch.autocast("cpu", torch.bfloat16):
            odds, marks = model(rows, mask)
        misses = -(marks * padded([sentences[row].roles for row in step])[0]).sum((1, 2))
        loss = functional.binary_cross_entropy_with_logits(
            odds / heat[step], targets[step], heat[step] ** 2, reduction="sum"
        )
        loss += (misses * chances[step].clamp(min=MIN_MARK_WEIGHT) / mask.sum(1).sqrt()).sum()
        (loss / 64).backward()
        nn.utils.clip_grad_norm_([*model.layers.parameters(), *model.output.parameters()], 1.0)
        optimiser.step()
        optimiser.zero_grad()
        rates.step()
        if number % 1000 == 0:
            print(f"student: step {number} of {len(steps)}, loss {loss.item() / len(step):.3f}", file=sys.stderr)


@torch.inference_mode()
def check_line(model: Student, words: torch.Tensor, inputs: torch.Tensor) -> str:
    """The log-odds of a sentence, and after a bar for each word its five inputs and the chances of its roles."""
    odds, marks = model(inputs[None], torch.ones(1, len(inputs), dtype=torch.bool))
    described = zip(words[:, 2:].tolist(), marks[0].exp().tolist(), strict=True)
    cells = [
        " ".join([*map(str, own), *(f"{chance:.2g}" for chance in numpy.round(roles, 2))]) for own, roles in described
    ]
    return " | ".join([f"{odds.item():.3f}", *cells])


def main(folder: Path, teacher: str, settings: Settings) -> None:
    torch.manual_seed(1)
    sentences = [it for it in labelled_sentences(folder) + marked_sentences(folder) if len(it.words) > 1]
    forms, counts, spellings = vocabulary_of(sentences)
    row_of = {form: row for row, form in enumerate(forms, 1)}
    inputs = [inputs_of(sentence.words, row_of) for sentence in sentences]
    model = Student(first_vectors(teacher, spellings))
    train(model, sentences, inputs, counts, settings)
    numpy.array(forms, "<u4").tofile(folder / "vocabulary")
    nn.utils.parameters_to_vector(model.parameters()).detach().numpy().astype("<f4").tofile(folder / "weights")
    # The first sentences are model-written ones.
    checks = [check_line(model, sentences[row].words, inputs[row]) for row in range(CHECKED_SENTENCES)]
    (folder / "check.txt").write_text("\n".join(checks) + "\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2], Settings(int(sys.argv[3]), float(sys.argv[4]), float(sys.argv[5])))
