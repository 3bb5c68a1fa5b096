data: {path: ../data/regression.csv}
seeds: 2
grid: {hidden: 2, epochs: [5, 1000000000]}
