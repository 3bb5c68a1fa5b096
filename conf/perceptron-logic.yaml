# One layer learns AND and OR under every rule, and XOR under none.
data:
  - {name: and, path: ../data-samples/logic.csv, target: and, positive: 1, ignore: [or, xor]}
  - {name: or, path: ../data-samples/logic.csv, target: or, positive: 1, ignore: [and, xor]}
  - {name: xor, path: ../data-samples/logic.csv, target: xor, positive: 1, ignore: [and, or]}
evaluation:
  on_training_rows: true
seeds: 100
grid:
  model: perceptron
  rule: [error_correction, delta, hebb]
  learning_rate: [0.1, 0.2, 0.3, 0.6]
