data: {path: ../data/classes.csv, test: ../data/classes-new.csv, missing_values: [-999]}
evaluation: {holdout: 0.25, split_seed: 5, metric: mcc}
seeds: 3
grid:
  - {model: lvq, prototypes: 6, epochs: 3, fine_rule: lvq3, fine_steps: 30}
  - {model: perceptron, rule: hebb}
  - {hidden: 2, output: softmax, trainer: adam, batch_size: 4, epochs: 20, learning_rate: 0.05}
  - {model: lvq, prototypes: 6, rule: lvq2.1, epochs: 2}
