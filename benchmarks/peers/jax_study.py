"""JAX on a whole study: 216 combinations of hidden functions x 10 seeds of `batch`, compiled one after another.

usage: jax_study.py PART PARTS [vmap|lanes] [stock|fast|fused]
Start one process for each core, each with its own PART. The defaults were the fastest, compilation included.
"""

import itertools
import os
import sys

import jax
import jax.numpy as jnp

import jax_peer

FUNCTIONS = {  # value, and slope from the value
    "linear": (lambda n: n, lambda a: 1),
    "satlin": (lambda n: jnp.clip(n, 0, 1), lambda a: (a > 0) & (a < 1)),
    "satlins": (lambda n: jnp.clip(n, -1, 1), lambda a: jnp.abs(a) < 1),
}
for name, (value, slope) in FUNCTIONS.items():
    jax_peer.ACTIVATIONS[name], jax_peer.SLOPES[name] = value, slope

part, parts = int(sys.argv[1]), int(sys.argv[2])
layout, xla = sys.argv[3:] or ("vmap", "fast")
os.environ["XLA_FLAGS"] = jax_peer.XLA[xla]
sizes, _, rows, batch, epochs = jax_peer.WORKLOADS["batch"]
x, y = (jnp.asarray(a, "float32") for a in jax_peer.make_data(rows, sizes[0], sizes[-1]))
start = jax.device_put(jax_peer.make_params(sizes, 10, "float32"))
for hidden in list(itertools.product(jax_peer.ACTIVATIONS, repeat=3))[part::parts]:
    jax.block_until_ready(jax_peer.make_trainer(layout, [*hidden, "tanh"], batch)(start, x, y, epochs))
