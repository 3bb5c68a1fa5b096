# Marcano-Cedeño (2010), first experiment: Wisconsin breast cancer. See docs/replication.md.
# The settings, A = 39 among them, are recalled from the papers and not confirmed. That A multiplies every step by 100 or
# more, so the rates reach low enough for it too.
data:
  path: ../data-samples/wbcd.csv
  target: class
  positive: malignant
  ignore: [id]
  drop_incomplete: true
evaluation:
  holdout: 0.4
seeds: 100
grid:
  hidden: 8
  activation: logsig
  scaling: minmax
  init: uniform
  epochs: 2000
  goal: 0.01
  metaplasticity: [none, gaussian, posterior]
  meta_a: [auto, 39]
  learning_rate: [0.0001, 0.001, 0.01, 0.1, 1]
