package source

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// Nearest gives the candidate that word is most likely a slip for, or "".
// Ties go to the first in alphabetical order.
func Nearest(word string, candidates []string) string {
	const longest = 200 // beyond this the distance is dear and a guess is idle
	length := utf8.RuneCountInString(word)
	if length > longest {
		return ""
	}
	best, bestDistance := "", min((length+1)/3, 3)
	lowered := strings.ToLower(word)
	for _, candidate := range candidates {
		if gap := utf8.RuneCountInString(candidate) - length; max(gap, -gap) > bestDistance {
			continue
		}
		distance := slips(lowered, strings.ToLower(candidate))
		if distance < bestDistance || distance == bestDistance && (best == "" || candidate < best) {
			best, bestDistance = candidate, distance
		}
	}
	return best
}

// slips is the edit distance, except that two letters swapped are one slip.
func slips(a, b string) int {
	distance := levenshtein.ComputeDistance(a, b)
	if distance == 2 && slices.Equal(slices.Sorted(slices.Values([]rune(a))), slices.Sorted(slices.Values([]rune(b)))) {
		return 1
	}
	return distance
}

// Suggest gives "; did you mean `x`?", or "" when no candidate is near.
func Suggest(word string, candidates []string) string {
	if nearest := Nearest(word, candidates); nearest != "" {
		return "; did you mean `" + nearest + "`?"
	}
	return ""
}
