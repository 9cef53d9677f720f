# Usage: awk -f mk/scripts/layers.awk docs/development.md SOURCE...
# Fails if a source includes a file of the project that the page's table of layers does not allow.
# A row there is | `PATH` | what it holds | `PATH`, `PATH` |, and a file belongs to the longest PATH
# that it starts with.

function layer_of(path,    layer, best) {
  for (layer in uses) {
    if (index(path, layer) == 1 && length(layer) > length(best)) best = layer
  }
  return best
}

# A row names only rows above it, so this ends.
function may_use(from, to,    count, names, i) {
  if (from == to) return 1
  count = split(uses[from], names, " ")
  for (i = 1; i <= count; i++) if (may_use(names[i], to)) return 1
  return 0
}

function fail(message) {
  print FILENAME ":" FNR ": " message
  failed = 1
}

FILENAME == ARGV[1] {
  if (/^#/) in_table = $0 == "## Layers"
  if (!in_table || !/^\| `/) next
  split($0, cells, "|")
  split(cells[2], own, "`")
  count = split(cells[4], words, "`")
  allowed = ""
  for (i = 2; i < count; i += 2) {
    if (words[i] in uses) allowed = allowed " " words[i]
    else fail(words[i] " is not a layer above " own[2])
  }
  uses[own[2]] = allowed
  next
}

FNR == 1 {
  here = layer_of(FILENAME)
  if (here == "") fail("in no layer of " ARGV[1])
}

# A name without a folder is a neighbour of the driver's, or a header that Verilator writes.
here != "" && /^ *# *include "[^"]*\// {
  split($0, quoted, "\"")
  if (quoted[2] ~ /\.\./ || !may_use(here, layer_of(quoted[2]))) {
    fail(here " may not use " quoted[2] "; see " ARGV[1])
  }
}

END { exit failed }
