"""Writes the binary fixtures of this directory with SciPy, h5py, openpyxl, pyarrow, Pillow and tifffile."""

import datetime
import io
import re
import zipfile
from collections.abc import Callable
from pathlib import Path

import h5py
import numpy as np
import openpyxl
import pyarrow as pa
import scipy.io
import scipy.sparse
import tifffile
from PIL import Image
from pyarrow import orc

# The tests repeat this table as CSV.
INPUTS = np.array([[0.5, 7], [-1.25, 0], [3, np.nan], [0, 2.5], [8, -4], [1.5, 6]])
CLASSES = np.array([1, 2, 3, 1, 3, 2])


def write_mat_files() -> None:
    """Writes the table in each layout that MATLAB users save, and the layouts that are refused."""
    table = np.column_stack([INPUTS, CLASSES])
    names = np.array(["width", "height"], dtype=object)
    files = {
        "table": {"data": table, "rate": 50, "comment": "six samples"},
        "table-transposed": {"data": table.T},
        "rows": {"y": CLASSES.astype(np.uint8), "X": INPUTS.astype(np.float32), "names": names},
        "one-hot": {"inputs": INPUTS.T, "targets": np.eye(3)[CLASSES - 1].T},
        "struct": {"study": {"X": scipy.sparse.csc_matrix(INPUTS), "y": CLASSES[:, None]}},
        "cellstr": {"meas": INPUTS, "species": np.array(list("abcacb"), dtype=object)},
        "several": {"X": INPUTS, "y": CLASSES, "folds": np.array([1, 1, 2, 2, 1, 2])},
        "axis": {"spectra": INPUTS.T, "wavelengths": np.arange(400, 406)},
        "means": {"data": table, "mu": np.nanmean(table, axis=0)},
        "square": {"X": np.arange(9.0).reshape(3, 3) ** 2, "y": np.array([1, 2, 1])},
        "two-outputs": {"X": table, "T": INPUTS},
        "three-dimensions": {"X": np.ones((6, 2, 2)), "y": CLASSES},
        "complex": {"X": INPUTS * 1j, "y": CLASSES},
    }
    for name, variables in files.items():
        scipy.io.savemat(f"{name}.mat", variables, do_compression=name != "table")
    with h5py.File("version-7.3.mat", "w", userblock_size=512) as file:
        file["data"] = table.T
    with Path("version-7.3.mat").open("r+b") as file:
        file.write(b"MATLAB 7.3 MAT-file, Platform: GLNXA64, HDF5 schema 1.00 .".ljust(124) + b"\0\2IM")


def write_workbook(name: str, edit_part: Callable[[str, str], str], *, dates: bool, iso_dates: bool = False) -> None:
    """Writes the table, after a date column if `dates` is set. `edit_part` returns "" to remove a part."""
    workbook = openpyxl.Workbook(iso_dates=iso_dates)
    sheet = workbook.active
    sheet.append(["seen"] * dates + ["a", "b", "c"])
    for inputs, label in zip(INPUTS, CLASSES, strict=True):
        values = [None if np.isnan(value) else value for value in inputs]
        sheet.append([datetime.date(2024, 1, label)] * dates + values + [label])
    original = io.BytesIO()
    workbook.save(original)
    with zipfile.ZipFile(original) as source, zipfile.ZipFile(name, "w", zipfile.ZIP_DEFLATED) as target:
        for part in source.namelist():
            if "theme" not in part and (text := edit_part(part, source.read(part).decode())):
                target.writestr(part, text)


def remove_styles(part: str, text: str) -> str:
    """Removes the styles part and the references to it."""
    return "" if part == "xl/styles.xml" else re.sub(r"<(Override|Relationship) [^>]*styles[^>]*>", "", text)


def use_format_31(_part: str, text: str) -> str:
    """Replaces openpyxl's custom date format by the built-in one of East Asian locales."""
    return re.sub(r"<numFmts.*</numFmts>", "", text).replace('numFmtId="164"', 'numFmtId="31"')


def write_images() -> None:
    """Writes an 8 x 8 image whose pixel i is (4 i, 252 - 4 i, 2 i), or its BT.601 grey, in each sample format."""
    index = np.arange(64).reshape(8, 8)
    rgb = np.dstack([4 * index, 252 - 4 * index, 2 * index]).astype(np.uint8)
    grey = rgb @ [0.299, 0.587, 0.114] / 255
    grey16 = np.round(grey * 65535).astype(np.uint16)
    tifffile.imwrite("lzw-predictor.tif", grey16, compression="lzw", predictor=True)
    tifffile.imwrite("deflate-predictor.tif", rgb * np.uint16(257), compression="zlib", predictor=True, byteorder=">")
    tifffile.imwrite("float-predictor.tif", grey.astype(np.float32), compression="zlib", predictor=True)
    upside_down = [(274, "H", 1, 3)]
    tifffile.imwrite("rotated.tif", grey16[::-1, ::-1], compression="lzw", predictor=True, extratags=upside_down)
    tifffile.imwrite("half-float.tif", grey.astype(np.float16))
    tifffile.imwrite("12-bit.tif", np.round(grey * 4095).astype(np.uint16), bitspersample=12)
    tifffile.imwrite("signed.tif", (index - 32).astype(np.int8))
    image = Image.fromarray(rgb)
    image.convert("CMYK").save("cmyk.jpg")
    image.convert("CMYK").save("cmyk.tif")
    image.convert("LAB").save("lab.tif", icc_profile=None)
    image.convert("YCbCr").save("ycbcr.tif")
    image.convert("P").save("palette.tif")


write_mat_files()
write_workbook("no-styles.xlsx", remove_styles, dates=False)
write_workbook("date-format-31.xlsx", use_format_31, dates=True)
write_workbook("iso-dates.xlsx", lambda _part, text: text, dates=True, iso_dates=True)
orc.write_table(pa.table({"a": INPUTS[:, 0], "c": CLASSES}), "table.orc")
write_images()
