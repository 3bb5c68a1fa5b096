"""Writes same-size-scores.csv: the mean test score of scikit-learn's MLP with one tanh layer of the same size.

Usage, from the repository root: python core/src/test/resources/org/plastigrid/study/make_same_size_scores.py
The QSAR tables are read from ../shared/data.
"""

import warnings
from pathlib import Path

import pandas as pd
import sklearn
from sklearn.exceptions import ConvergenceWarning
from sklearn.impute import SimpleImputer
from sklearn.model_selection import ShuffleSplit, StratifiedShuffleSplit, cross_val_score
from sklearn.neural_network import MLPClassifier, MLPRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

SPLIT_COUNT = 20
# Path relative to data-samples, hidden unit count, metric.
CASES = [
    ("wbcd.csv", 8, "accuracy"),
    ("iris.csv", 8, "accuracy"),
    ("wine.csv", 8, "accuracy"),
    ("ionosphere.csv", 8, "accuracy"),
    ("digits.csv", 32, "accuracy"),
    ("../../shared/data/qsar/biodeg.csv", 8, "accuracy"),
    ("../../shared/data/qsar/qsar_fish_toxicity.csv", 8, "r2"),
]


def compute_mean_score(file: str, unit_count: int, metric: str) -> float:
    options = {"sep": ";", "header": None} if "qsar" in file else {}
    table = pd.read_csv(Path("data-samples", file), na_values="?", **options).drop(columns="id", errors="ignore")
    network_type = MLPRegressor if metric == "r2" else MLPClassifier
    split_type = ShuffleSplit if metric == "r2" else StratifiedShuffleSplit
    network = network_type(hidden_layer_sizes=(unit_count,), activation="tanh", learning_rate_init=0.01, random_state=0)
    model = make_pipeline(SimpleImputer(strategy="median"), StandardScaler(), network)
    splits = split_type(SPLIT_COUNT, test_size=0.3, random_state=0)
    return cross_val_score(model, table.iloc[:, :-1], table.iloc[:, -1], cv=splits, scoring=metric).mean()


def main() -> None:
    warnings.simplefilter("ignore", ConvergenceWarning)
    lines = [f"# File, hidden units, metric and score of scikit-learn {sklearn.__version__}, from {Path(__file__).name}"]
    lines += [f"{file},{units},{metric},{compute_mean_score(file, units, metric):.3f}" for file, units, metric in CASES]
    Path(__file__).with_name("same-size-scores.csv").write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main()
