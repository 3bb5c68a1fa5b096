"""Writes the synthetic inputs of a release's fixtures: python3 make_data.py 0.1.0/data"""

import math
import random
import struct
import sys
import zlib
from pathlib import Path

RANDOM = random.Random(1)


def write_csv(path, header, rows):
    path.write_text("".join(",".join(map(str, row)) + "\n" for row in [header, *rows]), encoding="utf-8")


def draw(mean, deviation=1.0):
    return round(RANDOM.gauss(mean, deviation), 3)


def make_class_rows(row_count):
    """Three classes, with an empty cell and a -999 in every 12 rows."""
    return [
        [
            draw(row % 3),
            "" if row % 12 == 4 else draw(50 - 8 * (row % 3), 10),
            -999 if row % 12 == 7 else draw(row % 3 == 1, 0.5),
            ["low", "mid range", "élevé"][row % 3],
        ]
        for row in range(row_count)
    ]


def make_regression_rows(row_count):
    inputs = [[draw(0), draw(10, 3), draw(0, 0.1)] for _ in range(row_count)]
    return [[a, b, c, draw(100 + 20 * a - 3 * b, 2)] for a, b, c in inputs]


def make_mixed_rows(row_count):
    """Two classes, an identifier, groups of three rows, text and coded categories, and missing cells."""
    return [
        [
            1000 + 7 * row,
            f"site{row // 3}",
            "" if row % 11 == 5 else draw(row % 2),
            draw(200 - 30 * (row % 2), 40),
            RANDOM.choice(["f", "m"]),
            "" if row % 13 == 6 else RANDOM.choice(["red", "green", "blue"]),
            RANDOM.choice([10, 20, 30]),
            ["no", "yes"][row % 2],
        ]
        for row in range(row_count)
    ]


def make_signal_rows(row_count):
    return [
        [*(draw(math.sin(sample * (0.6 + row % 2)), 0.3) for sample in range(12)), ["slow", "fast"][row % 2]]
        for row in range(row_count)
    ]


def write_stripes(path, is_vertical):
    """An 8 x 8 grey PNG."""
    scanlines = b"".join(
        bytes([0, *(RANDOM.randrange(100) + 150 * ((x if is_vertical else y) // 2 % 2) for x in range(8))]) for y in range(8)
    )
    chunks = [b"IHDR" + struct.pack(">IIBBBBB", 8, 8, 8, 0, 0, 0, 0), b"IDAT" + zlib.compress(scanlines), b"IEND"]
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(
        b"\x89PNG\r\n\x1a\n"
        + b"".join(struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks)
    )


def main():
    directory = Path(sys.argv[1])
    directory.mkdir(parents=True, exist_ok=True)
    tables = {
        "classes": (["a", "b", "c", "level"], make_class_rows),
        "regression": (["a", "b", "c", "yield"], make_regression_rows),
        "mixed": (["id", "site", "size", "weight", "sex", "colour", "code", "outcome"], make_mixed_rows),
        "signals": ([*(f"t{sample}" for sample in range(12)), "speed"], make_signal_rows),
        "points": (["x", "y"], lambda row_count: [[draw(3 * (row % 2)), draw(0)] for row in range(row_count)]),
    }
    for name, (header, make_rows) in tables.items():
        write_csv(directory / f"{name}.csv", header, make_rows(36))
        write_csv(directory / f"{name}-new.csv", header, make_rows(9))
    write_csv(directory / "repeated.csv", ["a", "b", "c", "yield"], 3 * make_regression_rows(12))
    write_csv(directory / "repeated-new.csv", ["a", "b", "c", "yield"], make_regression_rows(9))
    for name, image_count in {"images": 5, "images-new": 1}.items():
        for label in ["horizontal", "vertical"]:
            for index in range(image_count):
                write_stripes(directory / name / label / f"{index}.png", label == "vertical")


if __name__ == "__main__":
    main()
