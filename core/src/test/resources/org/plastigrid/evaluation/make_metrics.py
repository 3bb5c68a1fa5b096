"""Writes metrics.yaml: outputs, targets and what scikit-learn makes of them.

Run: python make_metrics.py > metrics.yaml
"""

import json

import numpy as np
import sklearn
from sklearn import metrics

random = np.random.default_rng(1)


def classes_case(name, labels, outputs, positive=0):
    count = outputs.shape[1]
    guesses = outputs.argmax(axis=1)
    present = np.unique(labels).tolist()
    scored = [positive] if count == 2 else present
    macro = {"labels": scored, "average": "macro", "zero_division": 0}
    expected = {
        "accuracy": metrics.accuracy_score(labels, guesses),
        "balanced_accuracy": metrics.balanced_accuracy_score(labels, guesses),
        "mse": metrics.mean_squared_error(np.eye(count)[labels], outputs),
    }
    if set(scored) <= set(present):
        expected["sensitivity"] = metrics.recall_score(labels, guesses, **macro)
        expected["f1"] = metrics.f1_score(labels, guesses, **macro)
    if all((labels != label).any() for label in scored):
        expected["specificity"] = np.mean([metrics.recall_score(labels != c, guesses != c) for c in scored])
    if len(present) > 1:
        expected["mcc"] = metrics.matthews_corrcoef(labels, guesses)
        expected["auc"] = np.mean([metrics.roc_auc_score(labels == c, outputs[:, c]) for c in scored])
    confusion = metrics.confusion_matrix(labels, guesses, labels=range(count)).tolist()
    return {
        "name": name,
        "labels": labels.tolist(),
        "outputs": outputs.ravel().tolist(),
        "positive": positive,
        "confusion": json.dumps(confusion, separators=(",", ":")),
        "expected": expected,
    }


def noisy(labels, count, steps):
    """Outputs that lean toward the label, in steps that a float holds exactly. Few steps make many ties."""
    outputs = np.round((0.3 * np.eye(count)[labels] + 0.7 * random.random((len(labels), count))) * steps) / steps
    return np.column_stack([1 - outputs[:, 1], outputs[:, 1]]) if count == 2 else outputs


def drawn(name, present, count, steps, positive=0):
    labels = random.choice(present, 40)
    return classes_case(name, labels, noisy(labels, count, steps), positive)


def values_case(name, actual, predicted):
    expected = {
        "mse": metrics.mean_squared_error(actual, predicted),
        "rmse": metrics.root_mean_squared_error(actual, predicted),
        "mae": metrics.mean_absolute_error(actual, predicted),
    }
    if np.ptp(actual) > 0:
        expected["r2"] = metrics.r2_score(actual, predicted)
    return {"name": name, "actual": actual.tolist(), "predicted": predicted.tolist(), "expected": expected}


actual = random.normal(150, 70, 25).round(2)
cases = [
    drawn("two classes", [0, 0, 1], 2, 1024, 1),
    drawn("the first class is positive", [0, 1, 1], 2, 1024, 0),
    drawn("two classes with ties", [0, 1], 2, 4, 1),
    drawn("no positive rows", [0], 2, 64, 1),
    drawn("only positive rows", [1], 2, 64, 1),
    classes_case("one answer for all rows", random.choice(2, 20), np.tile([0.75, 0.25], (20, 1)), 1),
    drawn("four classes", [0, 1, 2, 2, 3], 4, 1024),
    drawn("three classes with ties", [0, 1, 2], 3, 2),
    drawn("a class that is predicted but absent", [0, 1, 3], 4, 16),
    drawn("one class of three", [2], 3, 16),
    values_case("a good fit", actual, (actual + random.normal(0, 20, 25)).round(2)),
    values_case("worse than the mean", actual, actual[::-1]),
    values_case("a large offset", actual + 1e9, actual + 1e9 + random.normal(0, 20, 25).round(2)),
    values_case("a constant target", np.full(7, 0.1), random.random(7).round(2)),
]
print(f"# Made by make_metrics.py with scikit-learn {sklearn.__version__}.")
for case in cases:
    print("-", json.dumps(case))
