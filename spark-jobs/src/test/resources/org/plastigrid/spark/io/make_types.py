"""Writes types.parquet with pyarrow: three rows in each type that data comes in, and a pandas index; and brotli.parquet."""

import datetime
from decimal import Decimal

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

days = [datetime.datetime(2024, 1, day) for day in (1, 2, 3)]
frame = pd.DataFrame(
    {
        "half": np.array([0.5, -2, np.nan], np.float16),
        "single": np.array([0.5, -2, np.nan], np.float32),
        "money": [Decimal("0.50"), Decimal("-2.00"), None],
        "digits": ["0.5", "-2", "NA"],
        "unsigned": np.array([1, 2, 4_000_000_000], np.uint32),
        "flag": [True, False, None],
        "day": [day.date() for day in days],
        "moment": days,
        "vector": [[1.0], [2.0, 3.0], []],
        "kind": pd.Categorical(["p", "q", "p"]),
    },
    index=pd.Index([30, 10, 20], name="sample"),
)
pq.write_table(pa.Table.from_pandas(frame), "types.parquet", compression="zstd", row_group_size=2, write_statistics=False)
pq.write_table(pa.table({"a": [1.5, 2.5], "c": ["p", "q"]}), "brotli.parquet", compression="brotli")
