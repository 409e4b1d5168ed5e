//go:build !purego

package numerics

import "golang.org/x/sys/cpu"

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

// Common counts the bits that row shares with the start of each listed row of a
// matrix, and returns the sum. Row n starts at matrix[n*stride], unchecked.
func Common(row, matrix []Set, stride int, nodes []int32) int {
	switch {
	case !hasAVX2 || len(row) == 0 || len(nodes) == 0:
		return commonGo(row, matrix, stride, nodes)
	case hasAVX512 && cpu.X86.HasAVX512VPOPCNTDQ:
		return commonAVX512(&row[0][0], len(row), &matrix[0][0], stride, &nodes[0], len(nodes))
	}
	return commonPOPCNT(&row[0][0], len(row), &matrix[0][0], stride, &nodes[0], len(nodes))
}
