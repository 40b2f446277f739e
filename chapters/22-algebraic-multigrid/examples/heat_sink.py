"""Shapes a heat sink by gradient descent:  python heat_sink.py [PICTURE]

A plate makes heat all over, and can lose it only through a short stretch of one side. Where should
a limited amount of metal go, to keep the plate coolest? It needs the relax package, and PyTorch.
"""

import sys

import relax
import torch
from PIL import Image

SIDE, STEPS, PENALTY = 96, 120, 500
METAL_SHARE, PLASTIC, METAL = 0.25, 1.0, 400.0
DEVICE = "cuda" if relax.backend() == "cuda" and torch.cuda.is_available() else "cpu"


def metal_for(design: torch.Tensor) -> torch.Tensor:
    """Each cell's share of metal. The blur keeps any fin from being thinner than the cells."""
    blur = torch.nn.AvgPool2d(kernel_size=3, stride=1, padding=1, count_include_pad=False)
    return blur(design.sigmoid()[None])[0]


def temperatures_for(metal: torch.Tensor) -> torch.Tensor:
    """Half the metal gives an eighth of the conductivity, so a cell does best full or empty."""
    sink = torch.zeros(SIDE, SIDE, dtype=torch.bool, device=DEVICE)
    sink[-1, SIDE // 2 - 4 : SIDE // 2 + 4] = True
    k = PLASTIC + (METAL - PLASTIC) * metal**3
    return relax.solve(k, 1.0, sides="insulated", spacing=1 / SIDE, pinned=sink, tolerance=1e-5)


def optimise() -> torch.Tensor:
    design = torch.full((SIDE, SIDE), METAL_SHARE, device=DEVICE).logit().requires_grad_()
    optimiser = torch.optim.Adam([design], lr=0.2, betas=(0.7, 0.9), eps=1e-12)
    for step in range(STEPS + 1):
        metal = metal_for(design)
        mean = temperatures_for(metal).mean()
        excess = (metal.mean() - METAL_SHARE).clamp(min=0)
        loss = mean.log() + PENALTY * excess**2
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        if step % (STEPS // 4) == 0:
            print(f"step {step:3}: mean temperature {mean:.4f}, with {metal.mean():.0%} metal")
    return metal.detach()


def draw(metal: torch.Tensor, path: str) -> None:
    plastic, copper = torch.tensor([244.0, 240, 232]), torch.tensor([196.0, 98, 34])
    colours = torch.lerp(plastic, copper, metal.cpu()[..., None])
    Image.fromarray(colours.byte().numpy()).resize((4 * SIDE, 4 * SIDE)).save(path)


if __name__ == "__main__":
    draw(optimise(), sys.argv[1] if len(sys.argv) > 1 else "heat_sink.png")
