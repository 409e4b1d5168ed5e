//go:build !purego

package numerics

import "golang.org/x/sys/cpu"

// GODEBUG=cpu.avx512f=off or cpu.avx2=off turns a level off.
var (
	hasAVX2   = cpu.X86.HasAVX2 && cpu.X86.HasFMA
	hasAVX512 = hasAVX2 && cpu.X86.HasAVX512F && cpu.X86.HasAVX512BW && cpu.X86.HasAVX512DQ && cpu.X86.HasAVX512VL
)
