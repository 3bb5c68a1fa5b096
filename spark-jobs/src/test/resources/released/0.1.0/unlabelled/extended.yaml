data: {path: ../data/points.csv, target: none}
evaluation: {on_training_rows: true}
seeds: 3
grid:
  - {model: som, map: 3x2, topology: rectangular, neighbourhood: bubble, mode: batch, start: random, epochs: 3, fine_steps: 0}
  - {model: competitive, prototypes: 3, epochs: 3}
  - {model: competitive, prototypes: 2, epochs: 3}
