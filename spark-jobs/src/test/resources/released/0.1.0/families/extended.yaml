data:
  - {path: ../data/classes.csv, missing_values: [-999]}
  - {path: ../data/regression.csv}
seeds: 3
grid:
  - {hidden: 3-2, activation_1: tansig, activation_2: poslin, epochs: 20, learning_rate: 0.1, target_scaling: minmax}
  - {model: perceptron, epochs: 5}
  - {model: rbf, prototypes: 4, steps: 40, epochs: 10}
  - {model: competitive, prototypes: 4, epochs: 3}
  - {model: som, map: 3x2, epochs: 3, fine_steps: 30}
  - {hidden: 2-2-2, epochs: 5, target_scaling: minmax}
