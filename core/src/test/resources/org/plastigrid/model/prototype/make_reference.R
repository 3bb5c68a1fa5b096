# Writes reference.properties from R's class, kohonen and MASS: Rscript make_reference.R > reference.properties
# Matrices are written row after row. Rows, units and labels count from 0.
put <- function(name, values) cat(name, "=", sprintf("%.7g", t(values)), "\n")
cat("# Made by make_reference.R with class", format(packageVersion("class")), "kohonen", format(packageVersion("kohonen")),
    "MASS", format(packageVersion("MASS")), "\n")

set.seed(1)
n <- 60
labels <- factor(seq_len(n) %% 3)
x <- round(matrix(rnorm(n * 3), n) %*% diag(c(2, 1, 0.5)) + as.integer(labels), 2)
start <- round(x[1:20, ] + rnorm(60, 0, 0.3), 2)
put("rows", x); put("labels", as.integer(labels) - 1); put("start", start)

# Each LVQ function draws its rows as this does.
steps <- 180
set.seed(2); put("lvq.order", sample(n, steps, TRUE) - 1)
codebook <- list(x = start, cl = labels[1:20])
set.seed(2); put("olvq1", class::olvq1(x, labels, codebook, steps, alpha = 0.3)$x)
set.seed(2); put("lvq1", class::lvq1(x, labels, codebook, steps, alpha = 0.3)$x)
set.seed(2); put("lvq2.1", class::lvq2(x, labels, codebook, steps, alpha = 0.3, win = 0.3)$x)
set.seed(2); put("lvq3", class::lvq3(x, labels, codebook, steps, alpha = 0.3, win = 0.3, epsilon = 0.2)$x)
# With one class, LVQ1 is competitive learning.
one <- factor(rep(1, n))
set.seed(2); put("competitive", class::lvq1(x, one, list(x = start, cl = one[1:20]), steps, alpha = 0.3)$x)

# R shifts the first row of a hexagonal map and Plastigrid the second, so the units of each row are listed in reverse.
lattice <- function(columns, rows, topology, neighbourhood = "bubble") {
  grid <- kohonen::somgrid(columns, rows, topology, neighbourhood)
  grid$pts <- grid$pts[order(grid$pts[, 2], -grid$pts[, 1]), ]
  grid
}

# kohonen draws its rows as this does. It measures a rectangular map by the larger offset, so only class serves for those.
set.seed(3); put("som.order", floor(n * runif(steps)))
hexagonal <- function(kind, ...) kohonen::getCodes(kohonen::som(x, lattice(5, 4, "hexagonal", kind), init = start, ...))
for (kind in c("bubble", "gaussian")) {
  set.seed(3)
  put(paste0("online.", kind, ".hexagonal"), hexagonal(kind, rlen = steps / n, alpha = c(0.3, 0), radius = c(2.7, 1)))
}
put("batch.gaussian.hexagonal", hexagonal("gaussian", rlen = 1, radius = c(1.8, 1.8), mode = "batch"))
# These radii make no two units equal, between which R would choose at random. The margin is for rounding in R's lattice.
put("batch.bubble.hexagonal", class::batchSOM(x, lattice(5, 4, "hexagonal"), c(1.8, 1 + 1e-9), start)$codes)
put("batch.bubble.rectangular", class::batchSOM(x, lattice(5, 4, "rectangular"), c(1.8, 1.4, 1), start)$codes)

for (shape in list(list(5, 4, "hexagonal"), list(2, 10, "rectangular"), list(1, 20, "hexagonal"), list(20, 1, "rectangular"))) {
  name <- paste0(shape[[1]], "x", shape[[2]], ".", shape[[3]], ".")
  map <- kohonen::som(x, do.call(lattice, shape), rlen = 10)
  map$codes[[1]] <- round(map$codes[[1]], 3)
  mapped <- kohonen::map(map, x)
  neighbours <- abs(kohonen::unit.distances(map$grid) - 1) < 0.001
  second <- apply(x, 1, function(row) order(colSums((t(map$codes[[1]]) - row)^2))[2])
  between <- sqrt(as.matrix(kohonen::object.distances(map, "codes")))
  put(paste0(name, "codebook"), map$codes[[1]])
  put(paste0(name, "winners"), mapped$unit.classif - 1)
  put(paste0(name, "quantization"), mean(sqrt(mapped$distances)))
  put(paste0(name, "topographic"), mean(!neighbours[cbind(mapped$unit.classif, second)]))
  put(paste0(name, "u"), rowSums(between * neighbours) / rowSums(neighbours))
}

components <- prcomp(x)
put("pca.mean", components$center)
put("pca.axes", t(components$rotation[, 1:2]))
put("pca.deviations", components$sdev[1:2] * sqrt((n - 1) / n))
put("sammon.stress", MASS::sammon(dist(start), niter = 1000, tol = 1e-9, trace = FALSE)$stress)
put("knn.correct", which(class::knn.cv(x, labels == 0, k = 5) == (labels == 0)) - 1)
