# transfer-functions.yaml on 908 chemicals with six descriptors (Cassotti et al. 2015): a regression.
data:
  path: ../data-samples/external/qsar_fish_toxicity.csv
  download: the UCI repository's data set 504, https://archive.ics.uci.edu/dataset/504/qsar+fish+toxicity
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
