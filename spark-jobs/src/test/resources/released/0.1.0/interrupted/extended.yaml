data: {path: ../data/regression.csv}
seeds: 2
grid: {hidden: 2, epochs: [5, 10], target_scaling: minmax}
