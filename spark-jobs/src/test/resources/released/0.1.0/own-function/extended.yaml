data: {path: ../data/regression.csv}
seeds: 3
grid:
  - {hidden: 2, activation: bent, epochs: 10, target_scaling: minmax}
  - {hidden: 2-2, activation: bent, epochs: 5, target_scaling: minmax}
