data: {path: ../data/images}
seeds: 3
grid:
  - {hidden: 2, epochs: 5, image_size: 4}
  - {hidden: 2, epochs: 5, image_size: 8, features: gabor, gabor_scales: 1, gabor_angles: 2}
  - {hidden: 2, epochs: 5, image_size: 6, pca: 2}
