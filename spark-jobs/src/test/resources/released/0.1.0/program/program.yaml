data: {path: ../data/regression.csv}
seeds: 5
grid: {target_scaling: minmax, hidden: [2, 3], epochs: 3, validation: 0.2}
