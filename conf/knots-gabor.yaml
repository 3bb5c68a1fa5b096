# Which Gabor bank suits wood knots? thesis-knots.yaml says where the images come from.
data:
  path: ../data-samples/external/knots
  download: see thesis-knots.yaml
seeds: 50
grid:
  features: gabor
  gabor_edge: [reflect, zero]
  gabor_scales: [4, 5]
  hidden: 16
