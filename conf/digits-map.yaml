# Maps of handwritten digits that never see the labels, ranked by their quantization error on held-out rows.
# Remove target and ignore to label the units and score the maps as classifiers.
data:
  path: ../data-samples/digits.csv
  target: none
  ignore: [digit]
seeds: 5
grid:
  model: som
  scaling: none             # the pixels share one scale
  map: 16x12
  topology: [hexagonal, rectangular]
  neighbourhood: [gaussian, bubble]
  mode: [online, batch]
  epochs: 10
  fine_steps: 40000
