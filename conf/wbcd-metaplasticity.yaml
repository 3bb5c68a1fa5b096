# Does metaplasticity help on the Wisconsin breast cancer data? 45 configurations x 100 seeds.
data:
  path: ../data-samples/wbcd.csv
  target: class
  positive: malignant
  ignore: [id]
evaluation:
  holdout: 0.4
seeds: 100
grid:
  hidden: [4, 8, 8-4]
  activation: [logsig, tansig, poslin]
  output: logsig
  metaplasticity: [none, gaussian]
  meta_b: [0.25, 0.5]
  learning_rate: 0.01
  epochs: 200
