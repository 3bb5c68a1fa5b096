"""Writes reference.properties and the images beside it, with scikit-image, SciPy, NumPy, Pillow and scikit-learn."""

from pathlib import Path

import numpy as np
import PIL
import skimage
import sklearn
from PIL import Image, ImageOps
from scipy import ndimage
from skimage.filters import gabor, gabor_kernel
from sklearn.decomposition import PCA

HERE = Path(__file__).parent
SAMPLES = HERE.parents[7] / "data-samples"
lines = [f"# scikit-image {skimage.__version__}, scikit-learn {sklearn.__version__}, Pillow {PIL.__version__}"]


def keep(name, values):
    lines.append(f"{name}=" + " ".join(f"{value:.9g}" for value in np.ravel(values)))


def moments(responses):
    return [[np.hypot(*parts).mean(), np.hypot(*parts).std()] for parts in responses]


def signal_response(signal, frequency, mode):
    # The middle row of the flat kernel, without its factor for the other axis, is the one-dimensional kernel.
    flat = gabor_kernel(frequency, n_stds=3)
    middle = flat[flat.shape[0] // 2] * np.sqrt(2 * np.pi) * 0.5621718753878328 / frequency
    return [ndimage.convolve1d(signal, part, mode=mode) for part in (middle.real, middle.imag)]


brick = np.asarray(Image.open(SAMPLES / "textures/brick/01.png")) / 255
signal = np.sin(np.arange(50) ** 1.5 / 9) + np.arange(50) / 20
keep("signal", signal)
for edge, mode in (("reflect", "reflect"), ("zero", "constant")):
    bank = [(0.4 / 2**scale, angle * np.pi / 6) for scale in range(4) for angle in range(6)]
    keep(f"image.{edge}", moments(gabor(brick, frequency, theta, mode=mode) for frequency, theta in bank))
    keep(f"signal.{edge}", moments(signal_response(signal, 0.4 / 2**scale, mode) for scale in range(5)))
for length in (4, 11, 32, 43, 50):
    keep(f"spectrum.{length}", np.abs(np.fft.rfft(signal[:length])) / length)

colours = np.random.default_rng(1).integers(0, 256, (9, 14, 3), dtype=np.uint8)
Image.fromarray(colours).save(HERE / "colour.png")
grey = Image.fromarray(colours).convert("F")
for side in (4, 20):
    keep(f"resized.{side}", np.asarray(grey.resize((side, side), Image.BILINEAR)) / 255)

ramp = (np.arange(64).reshape(8, 8) * 4).astype(np.uint8)
forms = HERE / "forms"
forms.mkdir(exist_ok=True)
for name, mode in (
    ("grey.png", "L"),
    ("rgba.png", "RGBA"),
    ("alpha.png", "LA"),
    ("palette.png", "P"),
    ("grey.bmp", "L"),
    ("rgb.bmp", "RGB"),
    ("grey.gif", "L"),
    ("grey.jpg", "L"),
    ("rgb.jpg", "RGB"),
):
    Image.fromarray(ramp).convert(mode).save(forms / name, quality=100)
Image.fromarray(ramp).convert("RGB").save(forms / "lzw.tif", compression="tiff_lzw")
Image.fromarray(ramp.astype(np.uint16) * 257).save(forms / "deep.png")
Image.fromarray(ramp.astype(np.uint16) * 257).save(forms / "deep.tif")
Image.fromarray((ramp / 255).astype(np.float32)).save(forms / "float.tif")

turned = HERE / "turned"
turned.mkdir(exist_ok=True)
for name in [f"{orientation}.jpg" for orientation in range(2, 9)] + ["6.tif"]:
    stored = Image.fromarray(ramp[::7, ::3].copy())
    stored.getexif()[274] = int(name[0])
    stored.save(turned / name, quality=100, exif=stored.getexif())
    keep(f"turned.{name}", np.asarray(ImageOps.exif_transpose(stored)) / 255)

wine = np.loadtxt(SAMPLES / "wine.csv", delimiter=",", skiprows=1, usecols=range(13))
for name, rows in (("tall", wine), ("wide", wine[::20])):
    scaled = (rows - rows.mean(0)) / rows.std(0)
    fitted = PCA(4, svd_solver="full").fit(scaled)
    keep(f"pca.{name}.shares", fitted.explained_variance_ratio_)
    keep(f"pca.{name}.axes", fitted.components_)
    keep(f"pca.{name}.first_row", fitted.transform(scaled[:1]))
    keep(f"pca.{name}.counts", [PCA(share, svd_solver="full").fit(scaled).n_components_ for share in (0.3, 0.8, 0.95)])

(HERE / "reference.properties").write_text("\n".join(lines) + "\n")
