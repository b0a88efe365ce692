# Fails unless every "set figure floor" line of the first file is met by the scorers' output in the second.
NR == FNR { if (NF == 3 && $1 !~ /^#/) floor[$1 " " $2] = $3; next }
{ for (i = 2; i < NF; i++) measured[$1 " " $i] = $(i + 1) }
END {
	for (figure in floor) {
		limit = floor[figure]
		ceiling = sub(/^</, "", limit)
		if (!(figure in measured) || (ceiling ? measured[figure] + 0 > limit + 0 : measured[figure] + 0 < limit + 0)) {
			print figure " is " measured[figure] ", past its limit of " limit
			failed++
		} else {
			passed++
		}
	}
	printf "floors: %d passed, %d failed\n", passed, failed
	exit failed > 0
}
