data: {path: ../data/signals.csv, test: ../data/signals-new.csv}
seeds: 2
grid:
  - {hidden: 2, epochs: 5, features: spectrum}
  - {hidden: 2, epochs: 5, features: gabor, gabor_scales: 2, gabor_edge: zero}
