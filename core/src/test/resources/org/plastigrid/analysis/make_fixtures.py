"""Writes fixtures.json, the expected results of the tests in org.plastigrid.statistics."""

import itertools
import json
import pathlib

import numpy as np
import pandas as pd
import scipy
import statsmodels
import statsmodels.formula.api as smf
from scipy import optimize, stats
from statsmodels.stats.anova import anova_lm
from statsmodels.stats.multitest import multipletests

random = np.random.default_rng(7)


def paired(runs, overlap, shift):
    against = random.normal(0.9, 0.03, runs).round(4)
    scores = (against + random.normal(shift, 0.01, runs)).round(4)
    # Nadeau and Bengio's variance, as the posterior of baycomp's correlated t-test has it too.
    error = np.sqrt(np.var(scores - against, ddof=1) * (1 / runs + overlap))
    mean = stats.t(runs - 1, np.mean(scores - against), error)
    p, interval = 2 * min(mean.cdf(0), mean.sf(0)), mean.interval(0.95)
    if overlap == 0:
        test = stats.ttest_rel(scores, against)
        p, interval = test.pvalue, test.confidence_interval()
    critical = stats.t.isf(0.025, runs - 1)
    errors = optimize.brentq(lambda shift: stats.nct.sf(critical, runs - 1, shift) - 0.8, 1, 20)
    return dict(
        scores=list(scores),
        against=list(against),
        overlap=overlap,
        p=p,
        low=interval[0],
        high=interval[1],
        detectable=errors * error,
    )


def epochs():
    first = np.minimum(random.integers(20, 130, 15), 100)
    second = np.minimum(random.integers(50, 160, 15), 100)
    ranks = stats.rankdata(np.r_[first, second])
    return dict(first=first.tolist(), second=second.tolist(), p=stats.ttest_rel(ranks[:15], ranks[15:]).pvalue)


def holm():
    p = [0.01, 0.04, 0.03, 0.005, 0.03, 0.7, 0.0001]
    return dict(p=p, adjusted=list(multipletests(p, method="holm")[1]))


def effects():
    cells = pd.DataFrame(itertools.product(range(3), range(4), range(2)), columns=list("abc"))
    cells["y"] = (0.9 + 0.01 * cells.a + 0.01 * cells.b * cells.c + random.normal(0, 0.01, len(cells))).round(5)
    squares = anova_lm(smf.ols("y ~ (C(a) + C(b) + C(c)) ** 2", cells).fit())["sum_sq"]
    terms = [name.replace("C(", "").replace(")", "") for name in squares.index[:-1]]
    return dict(
        values=list(cells.y),
        shares=dict(zip(terms, squares / squares.sum())),
        means={term: list(cells.groupby(term.split(":")).y.mean()) for term in terms},
    )


def friedman(datasets, candidates):
    losses = (random.normal(0, 1, (datasets, candidates)) + np.linspace(0, 1.5, candidates)).round(0)
    test = stats.friedmanchisquare(*losses.T)
    q = stats.studentized_range.ppf(0.95, candidates, np.inf) / np.sqrt(2)
    return dict(
        losses=losses.tolist(),
        statistic=test.statistic,
        p=test.pvalue,
        ranks=list(stats.rankdata(losses, axis=1).mean(axis=0)),
        critical=q * np.sqrt(candidates * (candidates + 1) / (6 * datasets)),
    )


fixtures = dict(
    made_with=f"SciPy {scipy.__version__}, statsmodels {statsmodels.__version__}",
    paired=[paired(10, 0, 0.004), paired(30, 0, -0.02), paired(10, 1 / 9, 0.01), paired(40, 2 / 3, 0.02)],
    epochs=epochs(),
    holm=holm(),
    effects=effects(),
    friedman=[friedman(6, 3), friedman(9, 7), friedman(4, 12)],
)
lines = ",\n".join(f"{json.dumps(name)}: {json.dumps(value)}" for name, value in fixtures.items())
pathlib.Path(__file__).with_name("fixtures.json").write_text("{" + lines + "}\n")
