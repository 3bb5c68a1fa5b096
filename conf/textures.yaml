# Images as data: do Gabor features tell three textures apart better than their pixels do?
data:
  path: ../data-samples/textures
evaluation:
  folds: 4
seeds: 10
grid:
  - features: gabor
    image_size: 48
    gabor_angles: [2, 6]
    select: [off, sfs]
  - features: raw
    image_size: 48
    pca: 10
