# Marcano-Cedeño (2010), second experiment: Australian credit approval. See docs/replication.md.
# Its settings are not known to us, so they are those of thesis-wbcd.yaml.
data:
  path: ../data-samples/external/australian.dat
  download: the UCI repository's data set 143, https://archive.ics.uci.edu/dataset/143/statlog+australian+credit+approval
  categorical: [1, 4, 5, 6, 8, 9, 11, 12]
evaluation:
  holdout: 0.4
seeds: 50
grid:
  hidden: 8
  activation: logsig
  scaling: minmax
  init: uniform
  epochs: 2000
  goal: 0.01
  metaplasticity: [none, gaussian, posterior]
  learning_rate: [0.01, 0.1, 1]
