//go:build !purego

package numerics

import "testing"

// atEachLevel runs test with each instruction set that the CPU has, and in plain Go.
func atEachLevel(t *testing.T, test func(*testing.T)) {
	defer func(avx2, avx512 bool) { hasAVX2, hasAVX512 = avx2, avx512 }(hasAVX2, hasAVX512)
	if hasAVX512 {
		t.Run("AVX512", test)
	}
	if hasAVX512 = false; hasAVX2 {
		t.Run("AVX2", test)
	}
	hasAVX2 = false
	t.Run("Go", test)
}
