"""Images per second through scikit-image's Gabor kernels and SciPy's FFT convolution. Argument: the images' side.

The peer has its best case: single precision, no mirrored edge, and the faster of one and sixteen images at a time.
"""

import sys
import time

import numpy as np
from scipy.signal import fftconvolve
from skimage.filters import gabor_kernel

side = int(sys.argv[1])
bank = [gabor_kernel(0.4 / 2**scale, angle * np.pi / 6).astype(np.complex64) for scale in range(4) for angle in range(6)]


def rate(batch):
    images = np.random.default_rng(1).random((batch, side, side), dtype=np.float32)
    start, done = time.perf_counter(), 0
    while time.perf_counter() - start < 1:
        for kernel in bank:
            magnitude = np.abs(fftconvolve(images, kernel[None], "same", axes=(1, 2)))
            magnitude.mean((1, 2)), magnitude.std((1, 2))
        done += batch
    return done / (time.perf_counter() - start)


print(max(rate(batch) for batch in (1, 1, 16)))
