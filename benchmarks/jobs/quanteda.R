# The peer's side of quanteda.py. It prints each job's key, its best time and its answer.
suppressPackageStartupMessages(library(quanteda))
quanteda_options(threads = parallel::detectCores())
arguments <- commandArgs(trailingOnly = TRUE)
listed <- function(place) strsplit(arguments[place], ",")[[1]]

# The best of three runs, or of as many as start within 25 seconds.
timed <- function(key, job) {
  seconds <- c()
  while (length(seconds) < 3 && sum(seconds) < 25) {
    seconds <- c(seconds, system.time(answer <- job())[["elapsed"]])
  }
  cat(sprintf("%s\t%f\t%d\n", key, min(seconds), as.integer(answer)))
}

load <- function() tokens(readLines(arguments[1], encoding = "UTF-8"), what = "fastestword")
timed("load", function() sum(ntoken(load())))
corpus <- load()

# The text is in lower case already, so quanteda is spared folding it.
for (pattern in listed(2)) {
  kind <- if (grepl("*", pattern, fixed = TRUE)) "glob" else "fixed"
  timed(pattern, function() {
    nrow(kwic(corpus, phrase(pattern), window = 10, valuetype = kind, case_insensitive = FALSE))
  })
}

# Counts alone: association measures would need another package, and more time.
for (node in listed(3)) {
  timed(paste("near", node), function() {
    near <- tokens_keep(corpus, node, valuetype = "fixed", case_insensitive = FALSE, window = 5)
    top <- topfeatures(dfm(near, tolower = FALSE), 51)
    top[names(top) != node][1]
  })
}

for (order in as.integer(listed(4))) {
  timed(paste0(order, "-grams"), function() {
    topfeatures(dfm(tokens_ngrams(corpus, order), tolower = FALSE), 50)[1]
  })
}
