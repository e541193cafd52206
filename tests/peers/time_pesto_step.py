"""time_pesto_step.py step SETTINGS_JSON: the authors' network, with the paper's three losses and their weighting."""

import json
import sys

import torch
from pesto.model import Resnet1d
from timing import print_seconds
from torch import Tensor
from torch.nn import functional

BINS, CLASSES = 265, 384
settings = json.loads(sys.argv[2])
model = Resnet1d(
    n_chan_layers=(40, 30, 30, 10, 3),
    n_prefilt_layers=1 + settings["residual_layers"],
    prefilt_kernel_size=settings["kernel"],
    residual=True,
    n_bins_in=BINS,
    output_dim=CLASSES,
    p_dropout=settings["dropout"],
)
optimiser = torch.optim.Adam(model.parameters(), 1e-4)
views = torch.randn(3, settings["batch"], 1, BINS)
frequencies = 2 ** (torch.arange(1 - CLASSES, 1) / 36)


def cross_entropy(one: Tensor, other: Tensor) -> Tensor:
    return functional.cross_entropy(one, other.detach()) + functional.cross_entropy(
        other, one.detach()
    )


def step() -> None:
    clean, augmented, shifted = (model(view) for view in views)
    ratio = (shifted @ frequencies) / (augmented @ frequencies)
    losses = [
        cross_entropy(clean, augmented),
        functional.huber_loss(ratio, torch.ones_like(ratio)),
        cross_entropy(augmented, shifted.roll(3, 1)),
    ]
    norms = torch.stack(
        [
            torch.autograd.grad(loss, model.fc.weight, retain_graph=True)[0].norm()
            for loss in losses
        ]
    )
    optimiser.zero_grad()
    (torch.stack(losses) @ (1 - norms / norms.sum())).backward()
    optimiser.step()


print_seconds(step=step)
