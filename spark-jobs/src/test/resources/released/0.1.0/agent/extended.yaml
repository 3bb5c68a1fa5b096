seeds: 3
grid:
  - {model: agent, scenario: [vertical, maze], epochs: 4}
  - {model: agent, scenario: horizontal, epochs: 4}
