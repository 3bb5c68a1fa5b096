# Signals as rows: 150 samples of a hand's position, drawing a gun or pointing (Ratanamahatana and Keogh).
data:
  name: GunPoint
  path: ../data-samples/external/GunPoint_TRAIN.txt
  test: ../data-samples/external/GunPoint_TEST.txt
  download: GunPoint in the UCR archive, https://www.timeseriesclassification.com/description.php?Dataset=GunPoint
  target: 1
seeds: 50
grid:
  features: [raw, gabor, spectrum]
