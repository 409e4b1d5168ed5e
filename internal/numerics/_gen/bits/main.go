// Command bits generates the routines on sets of bits that graph searches use.
package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func main() {
	build.ConstraintExpr("!purego")
	spread()
	common("commonPOPCNT", byWords)
	common("commonAVX512", byVectors)
	build.Generate()
}

func param(name string) reg.Register { return build.Load(build.Param(name), build.GP64()) }

func at(base reg.Register, offset int) operand.Mem { return operand.Mem{Base: base, Disp: offset} }

func zero() reg.Register {
	r := build.GP64()
	build.XORQ(r, r)
	return r
}

// spread holds a set of 512 bits in two 256-bit registers. The loop is bound by
// the cache and not by the width of the registers.
func spread() {
	build.TEXT("spreadAVX2", build.NOSPLIT, "func(next, seen, frontier *uint64, start *int, from *int32, rows int) int")
	build.Pragma("noescape")
	next, seen, frontier := param("next"), param("seen"), param("frontier")
	start, from, rows := param("start"), param("from"), param("rows")
	count := zero()
	ones, low, high, both := build.YMM(), build.YMM(), build.YMM(), build.YMM()
	build.VPCMPEQD(ones, ones, ones)
	i, left := build.GP64(), build.GP64()
	gather := func(n int) {
		for k := range n {
			node := build.GP64()
			build.MOVLQSX(operand.Mem{Base: from, Index: i, Scale: 4, Disp: 4 * k}, node)
			build.SHLQ(operand.Imm(6), node)
			build.VPOR(operand.Mem{Base: frontier, Index: node, Scale: 1}, low, low)
			build.VPOR(operand.Mem{Base: frontier, Index: node, Scale: 1, Disp: 32}, high, high)
		}
		build.ADDQ(operand.Imm(uint64(n)), i)
		build.SUBQ(operand.Imm(uint64(n)), left)
	}
	gatherIfLeft := func(n int, otherwise string) {
		build.CMPQ(left, operand.Imm(uint64(n)))
		build.JL(operand.LabelRef(otherwise))
		gather(n)
	}

	build.Label("row")
	build.VMOVDQU(at(seen, 0), low)
	build.VMOVDQU(at(seen, 32), high)
	build.MOVQ(at(start, 0), i)
	build.MOVQ(at(start, 8), left)
	build.SUBQ(i, left)

	build.Label("eight")
	build.Comment("A full set can gain nothing more.")
	build.VPAND(low, high, both)
	build.VPTEST(ones, both)
	build.JCS(operand.LabelRef("store"))
	gatherIfLeft(8, "one")
	build.JMP(operand.LabelRef("eight"))

	build.Label("one")
	gatherIfLeft(1, "store")
	build.JMP(operand.LabelRef("one"))

	build.Label("store")
	for half, set := range []reg.VecVirtual{low, high} {
		build.VPXOR(at(seen, 32*half), set, both)
		build.VMOVDQU(set, at(seen, 32*half))
		build.VMOVDQU(both, at(next, 32*half))
	}
	for word := range 8 {
		bits := build.GP64()
		build.POPCNTQ(at(next, 8*word), bits)
		build.ADDQ(bits, count)
	}
	build.ADDQ(operand.Imm(64), next)
	build.ADDQ(operand.Imm(64), seen)
	build.ADDQ(operand.Imm(8), start)
	build.DECQ(rows)
	build.JNZ(operand.LabelRef("row"))

	build.VZEROUPPER()
	build.Store(count, build.ReturnIndex(0))
	build.RET()
}

// common generates the loops of Common around a way to count the bits that two
// sets share, which is given their addresses.
func common(name string, counter func() (add func(a, b reg.Register), total func() reg.Register)) {
	build.TEXT(name, build.NOSPLIT, "func(row *uint64, sets int, matrix *uint64, stride int, nodes *int32, count int) int")
	build.Pragma("noescape")
	row, sets, matrix, stride := param("row"), param("sets"), param("matrix"), param("stride")
	nodes, count := param("nodes"), param("count")
	build.SHLQ(operand.Imm(6), stride)
	add, total := counter()

	build.Label("node")
	a, b, left := build.GP64(), build.GP64(), build.GP64()
	build.MOVQ(row, a)
	build.MOVLQSX(at(nodes, 0), b)
	build.IMULQ(stride, b)
	build.ADDQ(matrix, b)
	build.MOVQ(sets, left)

	build.Label("set")
	add(a, b)
	build.ADDQ(operand.Imm(64), a)
	build.ADDQ(operand.Imm(64), b)
	build.DECQ(left)
	build.JNZ(operand.LabelRef("set"))

	build.ADDQ(operand.Imm(4), nodes)
	build.DECQ(count)
	build.JNZ(operand.LabelRef("node"))

	build.Store(total(), build.ReturnIndex(0))
	build.RET()
}

// byWords needs only POPCNT, which every CPU with AVX2 has. The Go compiler tests
// for that instruction at each use.
func byWords() (add func(a, b reg.Register), total func() reg.Register) {
	sums := []reg.Register{zero(), zero()}
	add = func(a, b reg.Register) {
		for word := range 8 {
			bits := build.GP64()
			build.MOVQ(at(a, 8*word), bits)
			build.ANDQ(at(b, 8*word), bits)
			build.POPCNTQ(bits, bits)
			build.ADDQ(bits, sums[word%2])
		}
	}
	return add, func() reg.Register {
		build.ADDQ(sums[1], sums[0])
		return sums[0]
	}
}

func byVectors() (add func(a, b reg.Register), total func() reg.Register) {
	sums, bits := build.ZMM(), build.ZMM()
	build.VPXORQ(sums, sums, sums)
	add = func(a, b reg.Register) {
		build.VMOVDQU64(at(a, 0), bits)
		build.VPANDQ(at(b, 0), bits, bits)
		build.VPOPCNTQ(bits, bits)
		build.VPADDQ(bits, sums, sums)
	}
	return add, func() reg.Register {
		for _, lanes := range []uint64{4, 2, 1} {
			build.VALIGNQ(operand.Imm(lanes), sums, sums, bits)
			build.VPADDQ(bits, sums, sums)
		}
		sum := build.GP64()
		build.VMOVQ(sums.AsX(), sum)
		build.VZEROUPPER()
		return sum
	}
}
