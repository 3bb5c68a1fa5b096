# Which family of networks tells three wines apart best? Each is tested on the same 30 splits.
data:
  path: ../data-samples/wine.csv
  target: cultivar
seeds: 30
grid:
  - model: mlp
    hidden: [4, 8]
  - model: [rbf, competitive]
    prototypes: [6, 15]
  - model: lvq
    prototypes: [6, 15]
    fine_rule: [none, lvq3]
  - model: som
    map: [4x3, 8x6]
