data: {path: ../data/classes.csv, missing_values: [-999]}
seeds: 2
grid:
  - {hidden: 2, epochs: 5, trainer: [adam, traingd, traingdm, traingda, traingdx, trainrp, trainscg, trainlm]}
  - {hidden: 2, epochs: 5, metaplasticity: [none, gaussian, posterior, density]}
  - {hidden: 2, epochs: 5, metaplasticity: gaussian, meta_a: 2, init: [uniform, nguyen_widrow]}
  - {hidden: 2, epochs: 50, goal: 0.2, momentum: 0.5, weight_decay: 0.001, steepness: 2, output: as_first, targets: zero_one}
  - {hidden: 2, epochs: 5, activation: purelin, output: purelin, learning_rate: 1e9}
  - hidden: 2
    epochs: 2
    activation: [logsig, purelin, poslin, satlin, satlins, radbas, tribas, sine, elliotsig, leaky_relu, elu, selu,
                 softplus, silu, gelu, mish, softmax]
