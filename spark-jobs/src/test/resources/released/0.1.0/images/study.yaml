data: {path: ../data/images}
seeds: 2
grid:
  - {hidden: 2, epochs: 5, image_size: 4}
  - {hidden: 2, epochs: 5, image_size: 8, features: gabor, gabor_scales: 1, gabor_angles: 2}
