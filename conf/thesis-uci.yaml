# Marcano-Cedeño (2010), fourth experiment: Iris, Wine and Ionosphere. See docs/replication.md.
# Its settings are not known to us, so they are those of thesis-wbcd.yaml.
data:
  - path: ../data-samples/iris.csv
  - path: ../data-samples/wine.csv
  - path: ../data-samples/ionosphere.csv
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
  learning_rate: [0.01, 0.1, 1]
