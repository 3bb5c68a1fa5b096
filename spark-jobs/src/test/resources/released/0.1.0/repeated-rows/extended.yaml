data: {path: ../data/repeated.csv}
evaluation: {duplicates: independent}
seeds: 3
grid:
  - {hidden: 2, epochs: 5, target_scaling: minmax}
  - {hidden: 3, epochs: 5, target_scaling: minmax}
