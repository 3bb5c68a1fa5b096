"""Cuts textures/ from the CC0 photographs that scikit-image ships: 16 patches of 48 x 48 from each, none overlapping."""

from pathlib import Path

from PIL import Image
from skimage import data

for name in ("brick", "grass", "gravel"):
    photograph = getattr(data, name)()
    folder = Path(__file__).parent / "textures" / name
    folder.mkdir(parents=True, exist_ok=True)
    for number in range(16):
        top, left = 40 + 128 * (number // 4), 40 + 128 * (number % 4)
        Image.fromarray(photograph[top : top + 48, left : left + 48]).save(folder / f"{number + 1:02}.png", optimize=True)
