seeds: 2
grid:
  - {model: agent, scenario: [vertical, maze], epochs: 4}
