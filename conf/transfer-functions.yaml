# The protocol of Valenzuela Ramos and Tortosa Guerra (2009) over all 6^3 + 6^4 = 1,512 combinations of functions.
# Their 60 compounds with nine descriptors are not published, so a table of that size stands in. The layer widths are
# ours. As in the thesis, networks are ranked by their error on the training rows, which says nothing about new rows:
# for that, use "holdout: 0.3" and remove "metric".
data:
  path: ../data-samples/wbcd-60.csv
  target: class
  positive: malignant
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
