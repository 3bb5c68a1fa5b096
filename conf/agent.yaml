# Anchique Leal et al. (2008): a perceptron learns to steer round walls, in their three scenarios and at their four rates.
seeds: 30
grid:
  - &agent {model: agent, learning_rate: [0.1, 0.2, 0.3, 0.6], scenario: vertical, obstacles: [1, 4, 8]}
  - {<<: *agent, scenario: horizontal, obstacles: [1, 5, 10]}
  - {<<: *agent, scenario: maze, obstacles: [1, 6, 12]}
