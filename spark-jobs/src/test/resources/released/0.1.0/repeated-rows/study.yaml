data: {path: ../data/repeated.csv}
seeds: 2
grid:
  - {hidden: 2, epochs: 5}
