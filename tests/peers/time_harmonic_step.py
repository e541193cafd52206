"""time_harmonic_step.py step SETTINGS_JSON: the network of `harmonic` and `melody` in plain PyTorch."""

import json
import sys

import torch
from timing import print_seconds
from torch import Tensor, nn
from torch.nn import functional

SEMITONES, FRAMES_A_SECOND = 99, 16000 / 384
settings = json.loads(sys.argv[2])
WIDTH = settings["width"]


def layer(
    inputs: int,
    outputs: int,
    kernel: tuple[int, int],
    dilation: tuple[int, int] = (1, 1),
) -> nn.Module:
    return nn.Conv2d(inputs, outputs, kernel, padding="same", dilation=dilation)


class Block(nn.Module):
    def __init__(self, outer: int, dilation: int = 1) -> None:
        super().__init__()
        self.local = layer(outer, WIDTH, (3, 3), (dilation, 1))
        self.intervals = nn.ModuleList(
            layer(WIDTH, WIDTH, (1, taps), (1, distance))
            for taps, distance in ((5, 12), (3, 19), (3, 28))
        )
        self.output = layer(WIDTH, outer, (3, 1), (2 * dilation, 1))
        self.context = (
            nn.Sequential(
                layer(11 * WIDTH, 64, (1, 1)), nn.ReLU(), layer(64, WIDTH, (3, 1))
            )
            if outer > WIDTH
            else None
        )

    def forward(self, maps: Tensor) -> Tensor:
        local = self.local(maps).relu()
        octaves, twelfths, higher = (interval(local) for interval in self.intervals)
        mixed = octaves + twelfths + higher
        if self.context:
            bands = functional.avg_pool2d(local, (1, 9))
            mixed = mixed + self.context(bands.mT.flatten(1, 2).unsqueeze(3))
        return maps + self.output(mixed.relu())


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.opening = nn.Sequential(layer(8, WIDTH, (5, 3)), nn.ReLU(), Block(WIDTH))
        self.middle = nn.Sequential(
            nn.Conv2d(WIDTH, 2 * WIDTH, (4, 1), (2, 1), (1, 0)),
            *(
                Block(2 * WIDTH, 2 ** (index % 3))
                for index in range(settings["blocks"])
            ),
            nn.ConvTranspose2d(2 * WIDTH, WIDTH, (2, 1), (2, 1)),
        )
        heads = 4 if settings["recipe"] == "harmonic" else 9
        self.closing = nn.Sequential(
            Block(WIDTH), nn.ReLU(), layer(WIDTH, heads, (3, 1))
        )

    def forward(self, spectra: Tensor) -> Tensor:
        fine = self.opening(spectra)
        return self.closing(fine + self.middle(fine))


model = Network()
optimiser = torch.optim.AdamW(model.parameters())
frames = 2 * round(settings["excerpt"] * FRAMES_A_SECOND / 2 + 0.5)
batch = torch.rand(settings["batch"], 8, frames, SEMITONES)


def step() -> None:
    optimiser.zero_grad()
    functional.softplus(model(batch)).mean().backward()
    optimiser.step()


print_seconds(step=step)
