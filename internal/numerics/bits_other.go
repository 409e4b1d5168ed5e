//go:build !amd64 || purego

package numerics

// Spread is one level of 512 breadth-first searches at once. Row r gains the
// union of frontier[n] over the nodes n in from[start[r]:start[r+1]]: what is
// new to seen[r] is added to it and written to next[r]. Spread returns the
// number of new bits.
func Spread(next, seen, frontier []Set, start []int, from []int32) int {
	return spreadGo(next, seen, frontier, start, from)
}

// Common counts the bits that are in both a and b, which have the same length.
func Common(a, b []Set) int { return commonGo(a, b) }
