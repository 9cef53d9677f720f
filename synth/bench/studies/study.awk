# Reads the table of `pksim study`. Prints a summary in Markdown, and writes the file `data` for
# study.gp. A curve has fifteen rows, by coordinate system and then by method, and OpenSSL's row.

# How much slower than the window a method (1 binary, 2 NAF) is: the range over the five systems.
function slower(method,    i, percent, low, high) {
  for (i = 0; i < 15; i += 3) {
    percent = 100 * (time[i + method] / time[i + 3] - 1)
    if (i == 0 || percent < low) low = percent
    if (i == 0 || percent > high) high = percent
  }
  return sprintf("%.0f to %.0f%%", low, high)
}

NR <= 2 { print; next }

NR == 3 {
  print ""
  print "| Curve | Best pair | Its µs | M | S | I | OpenSSL's µs | Binary is slower by | NAF is slower by | Affine ÷ best |"
  print "|---|---|--:|--:|--:|--:|--:|--:|--:|--:|"
}

NF == 0 || $1 == "curve" { rows = 0; next }

$2 != "openssl" {
  time[++rows] = $4
  if ($8 == "best") {
    best = $4
    pair = sprintf("`%s`, `%s` | %.0f | %.0f | %.0f | %.0f", $2, $3, $4, $5, $6, $7)
  }
  next
}

{
  printf "| %s | %s | %.0f | %s | %s | %.1f |\n", $1, pair, $4, slower(1), slower(2), time[3] / best
  line = $1
  for (i = 1; i <= 15; i++) line = line " " time[i]
  print line, best, $4 > data
}
