data: {path: ../data/regression.csv}
seeds: 1
grid: {hidden: 2, epochs: 5}
