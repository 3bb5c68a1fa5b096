"""Writes trainers.txt: ten epochs of every trainer from its formula, on JAX's gradients in double precision.

usage: python trainers.py > trainers.txt
The table and the initial weights are those of MlpFixture.java. Row orders are an input, read from row-orders.txt.
"""

import json
import pathlib

import jax
import jax.numpy as jnp
import numpy as np
import scipy

jax.config.update("jax_enable_x64", True)
ROW_COUNT, INPUT_COUNT, EPOCH_COUNT = 30, 3, 10
ORDERS = [json.loads(line.split("|")[1]) for line in (pathlib.Path(__file__).parent / "row-orders.txt").open()]
FUNCTIONS = {
    "tansig": jnp.tanh,
    "logsig": jax.nn.sigmoid,
    "purelin": lambda n: n,
    "poslin": lambda n: jnp.where(n >= 0, n, 0),
    "satlin": lambda n: jnp.clip(n, 0, 1),
    "satlins": lambda n: jnp.clip(n, -1, 1),
    "softmax": jax.nn.softmax,
}
X32 = np.float32([[1.5 * np.sin((1.3 + i) * r + 2.1 * i + 0.5) for i in range(INPUT_COUNT)] for r in range(ROW_COUNT)])
X, SIGNAL = np.float64(X32), np.float64((X32[:, 0] + X32[:, 1] + np.float32(3)) / np.float32(6))
CLASS_WEIGHTS = np.where(np.arange(ROW_COUNT) % 2 == 0, 0.75, 1.25)


class Case:
    def __init__(self, classes, **keys):
        self.keys, self.get = keys, keys.get
        hidden = [int(size) for size in keys["hidden"].split("-")]
        self.softmax = keys["output"] == "softmax"
        self.outputs = 1 if classes == 0 or (classes == 2 and not self.softmax) else classes
        labels = (SIGNAL * classes).astype(int)
        self.t = SIGNAL[:, None] if classes == 0 else np.eye(classes)[labels][:, -self.outputs :]
        self.sizes = [INPUT_COUNT, *hidden, self.outputs]
        self.names = [keys.get(f"activation_{layer + 1}", "tansig") for layer in range(len(hidden))] + [keys["output"]]
        self.is_weight = np.concatenate([[1] * (m * n) + [0] * n for m, n in zip(self.sizes, self.sizes[1:])])
        self.initial_weights = np.float64(np.float32(0.6 * np.sin(1.7 * np.arange(len(self.is_weight)) ** 2 + 0.3)))
        self.decay = keys.get("weight_decay", 0)
        self.multipliers = []
        self.compute_outputs = jax.jit(self.compute_outputs)
        self.compute_gradient = jax.jit(jax.grad(self.compute_loss))
        self.compute_loss = jax.jit(self.compute_loss)

    def compute_outputs(self, w, x):
        for m, n, name in zip(self.sizes, self.sizes[1:], self.names):
            layer, w = w[: (m + 1) * n].reshape(m + 1, n), w[(m + 1) * n :]
            x = FUNCTIONS[name](x @ layer[:-1] + layer[-1])
        return (x + 1) / 2 if name in ("tansig", "satlins") and self.get("targets") != "zero_one" else x

    def compute_loss(self, w, x, t, weights, scale):
        y = self.compute_outputs(w, x)
        terms = -t * jnp.log(y) if self.softmax else (t - y) ** 2
        return scale * jnp.mean(weights * terms.sum(1)) + self.decay / 2 * jnp.sum(self.is_weight * w**2)

    def compute_row_weights(self, w, rows):
        kind, b, cap = self.get("metaplasticity"), self.get("meta_b", 0.5), self.get("meta_cap", 20)
        if kind == "posterior":
            y, t = np.array(self.compute_outputs(w, X[rows])), self.t[rows]
            probability = np.where(t == 1, y, 1 - y)[:, 0] if self.outputs == 1 else (y * t).sum(1)
            m = np.where(probability > 0, np.minimum(1 / probability, cap), cap)
        elif "meta_a" in self.keys:
            m = (np.sqrt((2 * np.pi) ** INPUT_COUNT) * np.exp(b * (X**2).sum(1)) / self.keys["meta_a"])[rows]
        elif kind:
            surprisal = (X**2).sum(1)
            if kind == "density":
                bandwidth = X.std(0, ddof=1) * ROW_COUNT ** (-1 / (INPUT_COUNT + 4))
                kernels = scipy.stats.norm.pdf(X[:, None], X[None], bandwidth).prod(2)
                surprisal = -np.log((kernels * (1 - np.eye(ROW_COUNT))).sum(1))
            m = np.minimum(np.exp(b * (surprisal - np.median(surprisal)) / surprisal.std()), cap)
            m = (m / m.mean())[rows]
        else:
            m = np.ones(len(rows))
        self.multipliers.extend(m)
        return m * CLASS_WEIGHTS[rows]

    def iterate_epochs(self, get_weights):
        """Yields each epoch's loss and negative gradient functions, with multipliers fixed at its starting weights."""
        for epoch in range(1, EPOCH_COUNT + 1):
            self.row_weights = self.compute_row_weights(get_weights(), np.arange(ROW_COUNT))
            arguments = (X, self.t, self.row_weights, 1 / self.outputs)
            limit = 1.04 * self.compute_mse(get_weights()) if self.get("metaplasticity") == "posterior" else np.inf
            yield (
                epoch,
                lambda w: float(self.compute_loss(w, *arguments)) if self.compute_mse(w) <= limit else np.inf,
                lambda w: -np.array(self.compute_gradient(w, *arguments)),
            )

    def compute_mse(self, w):
        return np.mean((self.t - np.array(self.compute_outputs(w, X))) ** 2)


def train_stochastic(case):
    w, size, rate = case.initial_weights, case.get("batch_size", 1), case.keys["learning_rate"]
    first = second = steps = 0
    for order in ORDERS:
        for rows in (np.array(order[i : i + size]) for i in range(0, ROW_COUNT, size)):
            g = np.array(
                case.compute_gradient(w, X[rows], case.t[rows], case.compute_row_weights(w, rows), 1 if case.softmax else 0.5)
            )
            if case.keys["trainer"] == "adam":
                first, second, steps = 0.9 * first + 0.1 * g, 0.999 * second + 0.001 * g * g, steps + 1
                w = w - rate * first / (1 - 0.9**steps) / (np.sqrt(second / (1 - 0.999**steps)) + 1e-8)
            else:
                first = case.get("momentum", 0) * first - rate * g
                w = w + first
    return w


def train_gradient_descent(case):
    w, rate, name = case.initial_weights, case.keys["learning_rate"], case.keys["trainer"]
    momentum = 0.9 if name in ("traingdm", "traingdx") else 0
    for epoch, loss, negative_gradient in case.iterate_epochs(lambda: w):
        if epoch == 1:
            previous = rate * negative_gradient(w)
        previous = momentum * previous + (1 - momentum) * rate * negative_gradient(w)
        if name in ("traingd", "traingdm"):
            w = w + previous
        elif loss(w + previous) > 1.04 * loss(w):
            rate *= 0.7
            previous = rate * negative_gradient(w)
        else:
            rate *= 1.05 if loss(w + previous) < loss(w) else 1
            w = w + previous
    return w


def train_rprop(case):
    w, size, last = case.initial_weights, 0.07, 0
    for _, _, negative_gradient in case.iterate_epochs(lambda: w):
        d = negative_gradient(w)
        size = np.minimum(size * np.where(d * last > 0, 1.2, np.where(d * last < 0, 0.5, 1)), 50)
        w, last = w + size * np.sign(d), d
    return w


def train_scaled_conjugate_gradient(case):
    w, lam, lam_bar, success = case.initial_weights, 5e-7, 0, True
    for k, loss, negative_gradient in case.iterate_epochs(lambda: w):
        r = negative_gradient(w)
        if k == 1:
            p = r
        pp = p @ p
        if success:
            sigma = 5e-5 / np.sqrt(pp)
            delta = p @ (r - negative_gradient(w + sigma * p)) / sigma
        delta += (lam - lam_bar) * pp
        if delta <= 0:
            lam_bar = 2 * (lam - delta / pp)
            delta, lam = -delta + lam * pp, lam_bar
        mu = p @ r
        trial = w + mu / delta * p
        comparison = 2 * delta * (loss(w) - loss(trial)) / mu**2 if np.isfinite(loss(trial)) else -3
        success = comparison >= 0
        lam_bar = 0 if success else lam
        if success:
            w, new = trial, negative_gradient(trial)
            p = new if k % len(w) == 0 else new + (new @ new - new @ r) / mu * p
        if comparison >= 0.75:
            lam /= 4
        if comparison < 0.25:
            lam += delta * (1 - comparison) / pp
    return w


def train_levenberg_marquardt(case):
    w, mu = case.initial_weights, 0.001
    penalty = np.sqrt(case.decay * ROW_COUNT * case.outputs / 2) * case.is_weight
    for _, loss, _ in case.iterate_epochs(lambda: w):

        def compute_errors(v):
            return jnp.concatenate(
                [(np.sqrt(case.row_weights)[:, None] * (case.t - case.compute_outputs(v, X))).ravel(), penalty * v]
            )

        j, e = np.array(jax.jacfwd(compute_errors)(w)), np.array(compute_errors(w))
        while loss(trial := w - np.linalg.solve(j.T @ j + mu * np.eye(len(w)), j.T @ e)) >= loss(w):
            mu *= 10
        w, mu = trial, mu * 0.1
    return w


TRAINERS = {
    "sgd": (train_stochastic, 0.1),
    "adam": (train_stochastic, 0.01),
    "traingd": (train_gradient_descent, 0.5),
    "traingdm": (train_gradient_descent, 0.5),
    "traingda": (train_gradient_descent, 30),  # large enough that some steps are rejected
    "traingdx": (train_gradient_descent, 30),
    "trainrp": (train_rprop, None),
    "trainscg": (train_scaled_conjugate_gradient, None),
    "trainlm": (train_levenberg_marquardt, None),
}
COMMON_CASES = [
    (3, dict(hidden="4", output="logsig")),
    (0, dict(hidden="4-3", activation_2="logsig", output="tansig", weight_decay=0.001, metaplasticity="density")),
    (2, dict(hidden="4", output="tansig", weight_decay=0.001, metaplasticity="gaussian", meta_cap=2)),
    (3, dict(hidden="4", output="logsig", weight_decay=0.001, metaplasticity="posterior", meta_cap=3)),
]
PIECEWISE = dict(hidden="5-4-3", activation_1="satlins", activation_2="poslin", activation_3="satlin", output="purelin")
EXTRA_CASES = [
    ("sgd", 0, PIECEWISE),
    ("traingd", 0, PIECEWISE),
    ("sgd", 2, dict(hidden="4", output="tansig", targets="zero_one", metaplasticity="gaussian", meta_a=390)),
    ("sgd", 2, dict(hidden="18-3", output="logsig", momentum=0.5, weight_decay=0.01, metaplasticity="posterior")),
    ("sgd", 3, dict(hidden="4", output="logsig", batch_size=7, momentum=0.9, weight_decay=0.01)),
    ("sgd", 3, dict(hidden="4", output="softmax", batch_size=16)),
    ("sgd", 2, dict(hidden="4", output="softmax", metaplasticity="posterior", meta_cap=2)),
    ("adam", 3, dict(hidden="4-3", output="softmax", batch_size=8, weight_decay=0.01)),
    ("traingdx", 3, dict(hidden="4", output="softmax")),
    ("trainscg", 3, dict(hidden="4", output="softmax")),
]

print(f"# Made by trainers.py with JAX {jax.__version__}: classes | keys | mean multiplier | effective rows | weights")
for trainer, classes, keys in [(name, *case) for name in TRAINERS for case in COMMON_CASES] + EXTRA_CASES:
    train, rate = TRAINERS[trainer]
    case = Case(classes, trainer=trainer, **keys, **({"learning_rate": rate} if rate else {}))
    weights, m = train(case), np.array(case.multipliers)
    # A chaotic case would test nothing but rounding.
    case.initial_weights = case.initial_weights + 1e-7 * np.cos(np.arange(len(weights)))
    assert np.linalg.norm(train(case) - weights) < 3e-5 * np.linalg.norm(weights - case.initial_weights), (
        trainer,
        keys,
    )
    text = ", ".join(f"{key}: {value}" for key, value in case.keys.items())
    effective = ROW_COUNT * m.mean() ** 2 / (m**2).mean()
    print(classes, text, f"{m.mean():.8g}", f"{effective:.8g}", " ".join(f"{w:.9g}" for w in weights), sep=" | ")
