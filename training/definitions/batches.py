"""How the teacher and the student go through their sentences."""

import torch
from torch.optim.lr_scheduler import LambdaLR

WARM_UP_SHARE = 0.06


def batches(lengths: list[int], size: int) -> list[list[int]]:
    """Sentences of like length, about `size` words together, in a random order."""
    order = sorted(torch.randperm(len(lengths)).tolist(), key=lambda row: lengths[row])
    steps: list[list[int]] = [[]]
    for row in order:
        if steps[-1] and (len(steps[-1]) + 1) * lengths[row] > size:
            steps.append([])
        steps[-1].append(row)
    return [steps[at] for at in torch.randperm(len(steps)).tolist()]


def padded(rows: list[torch.Tensor]) -> tuple[torch.Tensor, torch.Tensor]:
    """The rows, filled up with zeros to one length, and which places are their own."""
    lengths = torch.tensor([len(row) for row in rows])
    return torch.nn.utils.rnn.pad_sequence(rows, batch_first=True), torch.arange(lengths.max()) < lengths[:, None]


def schedule(optimiser: torch.optim.Optimizer, steps: int) -> LambdaLR:
    """The rate rises quickly, then falls to zero."""
    return LambdaLR(optimiser, lambda step: min((step + 1) / (WARM_UP_SHARE * steps), 1 - step / steps))
