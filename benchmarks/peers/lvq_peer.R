# R class: OLVQ1 alone, from a start that is not timed; or with "whole", also scale, lvqinit and lvqtest on all rows.
# usage: Rscript lvq_peer.R ROWS INPUTS CLASSES PROTOTYPES EPOCHS [whole]
# The last line is pattern presentations per second (median of 3 after a warm-up).
library(class)
args <- commandArgs(trailingOnly = TRUE)
size <- as.list(setNames(as.integer(args[1:5]), c("rows", "inputs", "classes", "prototypes", "epochs")))
set.seed(1)
x <- matrix(runif(size$rows * size$inputs, -1, 1), size$rows)
labels <- factor(max.col(sin(3 * x %*% matrix(runif(size$inputs * size$classes, -1, 1), size$inputs) / sqrt(size$inputs))))
start <- list(x = x[seq_len(size$prototypes), ], cl = labels[seq_len(size$prototypes)])
steps <- size$epochs * size$rows
alone <- function() olvq1(x, labels, start, niter = steps)
whole <- function() {
  scaled <- scale(x)
  lvqtest(olvq1(scaled, labels, lvqinit(scaled, labels, size$prototypes), niter = steps), scaled)
}
run <- if (length(args) > 5) whole else alone
rate <- function() {
  begun <- Sys.time()
  calls <- 0
  while ((seconds <- as.numeric(Sys.time() - begun, units = "secs")) < 0.4) {
    for (call in 1:4) run()
    calls <- calls + 4
  }
  calls * steps / seconds
}
cat(sprintf("%.0f\n", median(replicate(4, rate())[-1])))
