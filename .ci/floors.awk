# Fails unless every "set figure floor" line of the first file is met by the scorers' output in the second.
NR == FNR { if (NF == 3 && $1 !~ /^#/) floor[$1 " " $2] = $3; next }
{ for (i = 2; i < NF; i++) measured[$1 " " $i] = $(i + 1) }
END {
	for (figure in floor) {
		if (measured[figure] + 0 < floor[figure] + 0) {
			print figure " is " measured[figure] ", below its floor of " floor[figure]
			failed++
		} else {
			passed++
		}
	}
	printf "floors: %d passed, %d failed\n", passed, failed
	exit failed > 0
}
