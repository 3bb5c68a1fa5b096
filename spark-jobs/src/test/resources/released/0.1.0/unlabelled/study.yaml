data: {path: ../data/points.csv, target: none}
evaluation: {on_training_rows: true}
seeds: 2
grid:
  - {model: som, map: 3x2, topology: rectangular, neighbourhood: bubble, mode: batch, start: random, epochs: 3, fine_steps: 0}
  - {model: competitive, prototypes: 3, epochs: 3}
