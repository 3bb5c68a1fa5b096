# transfer-functions.yaml on 1,055 chemicals with 41 descriptors (Mansouri et al. 2013): a classification.
data:
  path: ../data-samples/external/biodeg.csv
  download: the UCI repository's data set 254, https://archive.ics.uci.edu/dataset/254/qsar+biodegradation
  positive: RB
evaluation:
  on_training_rows: true
  metric: train_mse
seeds: 10
grid:
  hidden: [9-6, 9-6-4]
  activation: &functions [tansig, logsig, purelin, poslin, satlin, satlins]
  output: *functions
  trainer: traingd
  learning_rate: 0.1
  epochs: 10000
  goal: 1e-5
  init: nguyen_widrow
  targets: zero_one
  extreme_values: keep  # this protocol fits the descriptors as they are
