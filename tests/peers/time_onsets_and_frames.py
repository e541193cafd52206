"""time_onsets_and_frames.py step|inference SETTINGS_JSON: hb+rnd+var in plain PyTorch, from the paper."""

import json
import sys

import torch
from timing import print_seconds
from torch import Tensor, nn
from torch.nn import functional

FILTERS, TAPS, HOP, KEYS, EPSILON = 252, 3149, 512, 88, 1.19e-7
settings = json.loads(sys.argv[2])


class Head(nn.Module):
    def __init__(self, inputs: int) -> None:
        super().__init__()
        self.lstm = nn.LSTM(
            inputs, settings["memory"], batch_first=True, bidirectional=True
        )
        self.linear = nn.Linear(2 * settings["memory"], KEYS)

    def forward(self, sequence: Tensor) -> Tensor:
        return self.linear(self.lstm(sequence)[0])


class Stack(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        wide, dropout = settings["channels"], settings["dropout"]
        self.layers = nn.Sequential()
        for inputs, outputs in ((1, wide), (wide, wide), (wide, 2 * wide)):
            self.layers.extend(
                [
                    nn.Conv2d(inputs, outputs, 3, padding=1),
                    nn.BatchNorm2d(outputs),
                    nn.ReLU(),
                ]
            )
            if inputs > 1:
                self.layers.extend([nn.MaxPool2d((1, 2)), nn.Dropout(dropout)])
        self.output = nn.Sequential(
            nn.Linear(FILTERS // 4 * 2 * wide, settings["width"]),
            nn.Dropout(2 * dropout),
        )

    def forward(self, picture: Tensor) -> Tensor:
        return self.output(self.layers(picture).transpose(1, 2).flatten(2))


class Transcriber(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.taps = nn.Parameter(torch.randn(FILTERS, 1, TAPS) / 100)
        self.log_variance = nn.Parameter(torch.full_like(self.taps, -10))
        self.norm = nn.BatchNorm1d(FILTERS)
        self.onset, self.offset = (
            nn.Sequential(Stack(), Head(settings["width"])) for _ in range(2)
        )
        self.pitch = nn.Sequential(Stack(), nn.Linear(settings["width"], KEYS))
        self.frame = Head(3 * KEYS)

    def forward(self, audio: Tensor) -> Tensor:
        """In training the loss against silence, and otherwise the logits."""
        turned = torch.fft.irfft(-1j * torch.fft.rfft(self.taps), TAPS)
        real, imaginary = (
            functional.conv1d(audio, taps, stride=HOP) for taps in (self.taps, turned)
        )
        if self.training:
            variance = functional.conv1d(audio**2, self.log_variance.exp(), stride=HOP)
            real = real + (variance + EPSILON).sqrt() * torch.randn_like(real)
        power = real**2 + imaginary**2
        levels = (power / power.amax((1, 2), keepdim=True)).clamp_min(
            1e-8
        ).log10() / 8 + 1
        picture = self.norm(levels).relu().mT.unsqueeze(1)
        onset, offset = self.onset(picture), self.offset(picture)
        frame = self.frame(
            torch.cat([onset.detach(), offset.detach(), self.pitch(picture)], 2)
        )
        logits = torch.stack([onset, offset, frame])
        if not self.training:
            return logits
        logs = self.log_variance - (self.taps**2 + EPSILON).log()
        divergence = -0.63576 * (
            1.8732 + 1.48695 * logs
        ).sigmoid() + 0.5 * functional.softplus(-logs)
        error = functional.binary_cross_entropy_with_logits(
            logits, torch.zeros_like(logits)
        )
        return 3 * KEYS * error + 0.01 * divergence.mean()


model = Transcriber()
optimiser = torch.optim.Adam(model.parameters(), 6e-4)
batch = torch.randn(
    settings["batch"], 1, (round(settings["excerpt"] * 16000 / HOP) - 1) * HOP + TAPS
)


def step() -> None:
    optimiser.zero_grad()
    model(batch).backward()
    optimiser.step()


@torch.inference_mode()
def transcribe() -> None:
    model.eval()(torch.randn(1, 1, settings["heard"] * 16000))


print_seconds(**{sys.argv[1]: step if sys.argv[1] == "step" else transcribe})
