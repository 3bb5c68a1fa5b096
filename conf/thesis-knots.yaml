# Marcano-Cedeño (2010), third experiment: three kinds of wood knot, by Gabor features and then selection. Its images are
# not to be had, so others stand in. See docs/replication.md.
# Its settings are not known to us, so they are those of thesis-wbcd.yaml.
data:
  path: ../data-samples/external/knots
  download: >-
    Kodytek, Bodzas and Bilik 2021, https://doi.org/10.5281/zenodo.4694695; crop the labelled knots into the subfolders
    Dead_Knot, Knot_missing and Live_Knot (docs/replication.md used 100 of each)
evaluation:
  holdout: 0.4
seeds: 50
grid:
  features: gabor
  select: [off, sfs]
  hidden: 16
  activation: logsig
  scaling: minmax
  init: uniform
  epochs: 2000
  goal: 0.01
  metaplasticity: [none, gaussian, posterior]
  learning_rate: [0.01, 0.1, 1]
