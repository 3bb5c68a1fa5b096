# Marcano-Cedeño (2010), fifth experiment: forward selection, and then the metaplastic network. See docs/replication.md.
# Its data and settings are not known to us: the tables are those of thesis-uci.yaml, which is the control without selection.
data:
  - path: ../data-samples/iris.csv
  - path: ../data-samples/wine.csv
  - path: ../data-samples/ionosphere.csv
evaluation:
  holdout: 0.4
seeds: 100
grid:
  select: sfs
  hidden: 8
  activation: logsig
  scaling: minmax
  init: uniform
  epochs: 2000
  goal: 0.01
  metaplasticity: [none, gaussian, posterior]
  learning_rate: [0.01, 0.1, 1]
