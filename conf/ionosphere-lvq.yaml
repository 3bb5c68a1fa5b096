# Do fine tuning and metaplasticity help LVQ on radar returns? 24 configurations x 50 seeds.
data:
  path: ../data-samples/ionosphere.csv
  target: class
seeds: 50
grid:
  model: lvq
  prototypes: [6, 12, 24]
  steps: 1000               # OLVQ1 first
  fine_rule: [none, lvq1, lvq2.1, lvq3]
  fine_steps: 2000
  metaplasticity: [none, density]
