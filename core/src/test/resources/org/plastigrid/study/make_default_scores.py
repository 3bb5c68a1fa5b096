"""Writes default-scores.csv: the mean test score of scikit-learn's default MLP on standardised inputs.

Usage: python make_default_scores.py DIRECTORY, where DefaultScoresTest has exported the tables and their splits:
    mvn -pl core test -Dtest=DefaultScoresTest -Dexport=DIRECTORY
"""

import json
import sys
import warnings
from pathlib import Path

import numpy as np
import sklearn
from sklearn.compose import ColumnTransformer
from sklearn.exceptions import ConvergenceWarning
from sklearn.impute import SimpleImputer
from sklearn.neural_network import MLPClassifier, MLPRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler


def compute_mean_score(file: Path) -> float:
    table = json.loads(file.read_text())
    inputs = np.array(table["columns"]).T
    targets = np.array(table["targets"])
    categorical = np.array(table["categorical"])
    scores = []
    for seed, test_rows in enumerate(table["testRows"]):
        training_rows = np.setdiff1d(np.arange(len(targets)), test_rows)
        encoder = ColumnTransformer(
            [
                ("numbers", make_pipeline(SimpleImputer(strategy="median"), StandardScaler()), ~categorical),
                ("categories", OneHotEncoder(handle_unknown="ignore", sparse_output=False), categorical),
            ]
        )
        network = (MLPRegressor if table["regression"] else MLPClassifier)(random_state=seed)
        model = make_pipeline(encoder, network).fit(inputs[training_rows], targets[training_rows])
        scores.append(model.score(inputs[test_rows], targets[test_rows]))
    return float(np.mean(scores))


def main() -> None:
    warnings.simplefilter("ignore", ConvergenceWarning)
    lines = [f"# R2 or accuracy of scikit-learn {sklearn.__version__}, from make_default_scores.py"]
    lines += [f"{file.stem},{compute_mean_score(file):.3f}" for file in sorted(Path(sys.argv[1]).glob("*.json"))]
    Path(__file__).with_name("default-scores.csv").write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main()
