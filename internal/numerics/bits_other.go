//go:build !amd64 || purego

package numerics

// Spread is one level of 512 breadth-first searches at once. Row r gains the
// union of frontier[n] over the nodes n in from[start[r]:start[r+1]]: what is
// new to seen[r] is added to it and written to next[r]. Spread returns the
// number of new bits.
func Spread(next, seen, frontier []Set, start []int, from []int32) int {
	return spreadGo(next, seen, frontier, start, from)
}

// Common counts the bits that row shares with the start of each listed row of a
// matrix, and returns the sum. Row n starts at matrix[n*stride].
func Common(row, matrix []Set, stride int, nodes []int32) int {
	return commonGo(row, matrix, stride, nodes)
}
