data: {path: ../data/regression.csv}
seeds: 2
grid:
  - {hidden: 2, activation: bent, epochs: 10}
