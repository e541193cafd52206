"""DAC as its authors and Hugging Face implement it.

answers FOLDER                  saves a small random codec in both layouts, with what it makes of some noise
step|inference SETTINGS_JSON   times a training step, or the encoder
"""

import json
import sys
from pathlib import Path
from typing import Any

import torch

if not hasattr(torch.jit, "script"):  # DAC decorates its Snake with it
    torch.jit.script = lambda function: function

import dac
from audiotools import AudioSignal
from safetensors.torch import save_file
from timing import print_seconds

WINDOWS = [32, 64, 128, 256, 512, 1024, 2048]


def mel_loss() -> Any:
    return dac.nn.loss.MelSpectrogramLoss(
        n_mels=[5 * window // 32 for window in WINDOWS],
        window_lengths=WINDOWS,
        mel_fmin=[0] * 7,
        mel_fmax=[None] * 7,
        pow=1.0,
        mag_weight=0.0,
    )


def discriminator_weights(model: Any) -> dict[str, torch.Tensor]:
    """Under Pitchlens's names, and with time as a kernel's last dimension."""
    layers = {}
    for part in model.discriminators:
        by_period = hasattr(part, "period")
        name = f"period{part.period}" if by_period else f"window{part.window_length}"
        layers[f"{name}_output"] = part.conv_post
        for band, stack in enumerate([part.convs] if by_period else part.band_convs):
            layers |= {
                f"{name}_{band}_{index}": layer[0] for index, layer in enumerate(stack)
            }
    weights = {}
    for name, layer in layers.items():
        weights[f"{name}.weight_v"] = (
            layer.weight_v.mT if name.startswith("period") else layer.weight_v
        )
        weights[f"{name}.weight_g"] = layer.weight_g.flatten()
        weights[f"{name}.bias"] = layer.bias
    return weights


def scramble(model: Any) -> Any:
    """Moves every weight off its first value, so that none can be mistaken for another."""
    for name, weight in model.named_parameters():
        if weight.dim() == 3 and name.endswith(".weight"):
            weight.normal_(0, weight[0].numel() ** -0.5)
        weight.mul_(1 + 0.2 * torch.randn_like(weight)).add_(
            0.01 * torch.randn_like(weight)
        )
    return model.eval()


@torch.no_grad()
def save_answers(folder: Path) -> None:
    from transformers import DacConfig, DacModel

    torch.manual_seed(0)
    audio = 0.2 * torch.randn(2, 1, 4096)
    official = scramble(
        dac.DAC(8, [2, 4, 8], 64, 64, [8, 4, 2], 3, 32, 4, sample_rate=16000)
    )
    official.save(folder / "weights.pth", package=False)
    passed = official(audio, 16000)
    answers = {"audio": audio, "official.latent": official.encoder(audio)}
    answers |= {
        f"official.{key}": passed[key]
        for key in ("codes", "audio", "vq/commitment_loss")
    }

    shape = {
        "encoder_hidden_size": 8,
        "downsampling_ratios": [2, 4, 8],
        "decoder_hidden_size": 64,
    }
    hub = scramble(
        DacModel(
            DacConfig(**shape, n_codebooks=3, codebook_size=32, sampling_rate=16000)
        )
    )
    hub.save_pretrained(folder)
    output = hub(audio)
    answers |= {"hub.latent": hub.encoder(audio), "hub.codes": output.audio_codes}
    answers["hub.audio"] = output.audio_values

    judge = dac.nn.loss.GANLoss(dac.model.Discriminator())
    real, made = (
        AudioSignal(audio[..., :4000], 16000),
        AudioSignal(passed["audio"][..., :4000], 16000),
    )
    answers["adversarial"], answers["feature"] = judge.generator_loss(made, real)
    answers["discriminator"] = judge.discriminator_loss(made, real)
    answers["mel"] = mel_loss()(made, real)
    answers["spectral"] = dac.nn.loss.MultiScaleSTFTLoss()(made, real)
    answers |= discriminator_weights(judge.discriminator)
    save_file(
        {name: value.contiguous().clone() for name, value in answers.items()},
        folder / "answers",
    )


def print_time(job: str, settings: dict[str, Any]) -> None:
    """The step is that of the authors' train.py, without the losses that it only logs."""
    rate, strides = (
        settings["sample_rate"],
        [int(stride) for stride in settings["strides"].split(",")],
    )
    sizes = [
        settings[name]
        for name in ("codebooks", "codebook_size", "code_width", "quantiser_dropout")
    ]
    widths = (
        settings["encoder_width"],
        strides,
        settings["latent"],
        settings["decoder_width"],
    )
    codec = dac.DAC(*widths, strides[::-1], *sizes, sample_rate=rate)
    judge, mel = dac.nn.loss.GANLoss(dac.model.Discriminator()), mel_loss()
    optimisers = [
        torch.optim.AdamW(model.parameters(), 1e-4, (0.8, 0.99))
        for model in (judge, codec)
    ]
    real = AudioSignal(
        0.1 * torch.randn(settings["batch"], 1, round(settings["excerpt"] * rate)), rate
    )

    def update(optimiser: Any, loss: torch.Tensor, clip: float) -> None:
        optimiser.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(optimiser.param_groups[0]["params"], clip)
        optimiser.step()

    def step() -> None:
        passed = codec(real.audio_data, rate)
        made = AudioSignal(passed["audio"], rate)
        update(optimisers[0], judge.discriminator_loss(made, real), 10)
        adversarial, feature = judge.generator_loss(made, real)
        codes = passed["vq/codebook_loss"] + 0.25 * passed["vq/commitment_loss"]
        update(
            optimisers[1],
            15 * mel(made, real) + adversarial + 2 * feature + codes,
            1000,
        )

    @torch.inference_mode()
    def encode() -> None:
        codec.encoder(0.1 * torch.randn(1, 1, settings["heard"] * rate))

    print_seconds(**{job: step if job == "step" else encode})


if sys.argv[1] == "answers":
    save_answers(Path(sys.argv[2]))
else:
    print_time(sys.argv[1], json.loads(sys.argv[2]))
