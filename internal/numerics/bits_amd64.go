//go:build !purego

package numerics

// Spread is one level of 512 breadth-first searches at once. Row r gains the
// union of frontier[n] over the nodes n in from[start[r]:start[r+1]]: what is
// new to seen[r] is added to it and written to next[r]. Spread returns the
// number of new bits. Every node must be an index of frontier, unchecked.
func Spread(next, seen, frontier []Set, start []int, from []int32) int {
	rows := len(seen)
	if !hasAVX2 || rows == 0 || len(from) == 0 {
		return spreadGo(next, seen, frontier, start, from)
	}
	_, _ = next[rows-1], from[:start[rows]]
	return spreadAVX2(&next[0][0], &seen[0][0], &frontier[0][0], &start[0], &from[0], rows)
}

// Common counts the bits that are in both a and b, which have the same length.
func Common(a, b []Set) int {
	if !hasAVX2 || len(a) == 0 {
		return commonGo(a, b)
	}
	return commonPOPCNT(&a[0][0], &b[:len(a)][0][0], len(a))
}
