data: {path: ../data/mixed.csv, categorical: [code], positive: "yes"}
evaluation: {folds: 3, group: site, metric: auc}
seeds: 2
grid:
  - {hidden: 2, epochs: 5, scaling: [zscore, minmax, symmetric, max, none]}
  - {hidden: 2, epochs: 5, missing: drop, clip: 1.5, class_weight: balanced}
  - {hidden: 2, epochs: 30, shuffle_target: true, validation: 0.25, patience: 2}
  - {hidden: 2, epochs: 5, pca: 2}
  - {hidden: 2, epochs: 5, select: sfs, select_max: 2}
  - {hidden: 2, epochs: 5, pca_variance: 0.8, select: sfs, select_max: 2}
