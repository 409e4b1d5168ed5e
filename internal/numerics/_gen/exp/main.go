// Command exp generates the float64 kernels of neural-mass models: Freeman's
// sigmoid, which is two exponentials, a Runge-Kutta stage, and a weighted sum of rows.
package main

import (
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func main() {
	ConstraintExpr("!purego")
	table = GLOBL("massConstants", RODATA|NOPTR)
	for i, value := range constants() {
		for lane := range 8 {
			DATA(64*i+8*lane, U64(math.Float64bits(value)))
		}
	}
	for _, set := range []width{{"AVX512", 8, ZMM}, {"AVX2", 4, YMM}} {
		set.freeman()
		set.lagStage()
		set.sumRows()
	}
	Generate()
}

// table holds each constant eight times over, so that any instruction can read it.
var table Mem

const (
	lowest = iota
	highest
	minusOne
	log2E
	rounder
	ln2High
	ln2Low
	taylor // 1/0!, 1/1!, …
	// degree leaves an error of 2e-16 at ±ln(2)/2.
	degree = 12
)

func constants() []float64 {
	values := []float64{-700, 700, -1, math.Log2E, 3 << 51, 6.93147180369123816490e-01, 1.90821492927058770002e-10}
	for k := range degree + 1 {
		values = append(values, 1/math.Gamma(float64(k+1)))
	}
	return values
}

func constant(i int) Mem { return table.Offset(64 * i) }

// width is one instruction set's vectors.
type width struct {
	name   string
	lanes  int
	vector func() reg.VecVirtual
}

func (w width) load(from Mem) reg.VecVirtual {
	v := w.vector()
	VMOVUPD(from, v)
	return v
}

// scalar reads straight from the frame: an SSE load among AVX instructions stalls some CPUs.
func (w width) scalar(name string) reg.VecVirtual {
	param, err := Param(name).Resolve()
	if err != nil {
		panic(err)
	}
	v := w.vector()
	VBROADCASTSD(param.Addr, v)
	return v
}

// each repeats body, with a register that steps from 0 up to n.
func each(label string, n reg.Register, step int, body func(i reg.Register)) {
	i := GP64()
	XORQ(i, i)
	Label(label)
	body(i)
	ADDQ(U8(step), i)
	CMPQ(i, n)
	JL(LabelRef(label))
}

func at(base, i reg.Register) Mem { return Mem{Base: base, Index: i, Scale: 8} }

func pointer(name string) reg.Register { return Load(Param(name), GP64()) }

// exp returns e^x = 2^k · e^r, where x = k·ln 2 + r, and overwrites x.
func (w width) exp(x reg.VecVirtual) reg.VecVirtual {
	VMAXPD(constant(lowest), x, x)
	VMINPD(constant(highest), x, x)
	// Adding 1.5 × 2^52 rounds to a whole number, and leaves it in the low bits.
	bits, k := w.load(constant(rounder)), w.vector()
	VFMADD231PD(constant(log2E), x, bits)
	VSUBPD(constant(rounder), bits, k)
	VFNMADD231PD(constant(ln2High), k, x)
	VFNMADD231PD(constant(ln2Low), k, x)
	sum := w.load(constant(taylor + degree))
	for i := degree - 1; i >= 0; i-- {
		VFMADD213PD(constant(taylor+i), x, sum)
	}
	VPSLLQ(U8(52), bits, bits)
	VPADDQ(bits, sum, sum)
	return sum
}

// freeman takes two passes, since short chains of dependent instructions overlap better.
func (w width) freeman() {
	TEXT("freeman"+w.name, NOSPLIT, "func(dst, x, q *float64, n int)")
	dst, x, q, n := pointer("dst"), pointer("x"), pointer("q"), pointer("n")
	one := w.load(constant(taylor))
	each("inner", n, w.lanes, func(i reg.Register) {
		y := w.exp(w.load(at(x, i)))
		VSUBPD(y, one, y)
		VDIVPD(at(q, i), y, y)
		VMOVUPD(y, at(dst, i))
	})
	each("outer", n, w.lanes, func(i reg.Register) {
		y := w.exp(w.load(at(dst, i)))
		VSUBPD(y, one, y)
		VMULPD(at(q, i), y, y)
		VMAXPD(constant(minusOne), y, y)
		VMOVUPD(y, at(dst, i))
	})
	VZEROUPPER()
	RET()
}

func (w width) lagStage() {
	TEXT("lagStage"+w.name, NOSPLIT, "func(trial, sum, start, rates, input *float64, n int, ahead, share float64)")
	ahead, share := w.scalar("ahead"), w.scalar("share")
	n := pointer("n")
	halves := func(name string) [2]reg.Register {
		first, second := pointer(name), GP64()
		LEAQ(at(first, n), second)
		return [2]reg.Register{first, second}
	}
	trial, sum, start, rates, input := halves("trial"), halves("sum"), halves("start"), halves("rates"), pointer("input")
	each("loop", n, w.lanes, func(i reg.Register) {
		v, pull := w.load(at(trial[1], i)), w.load(at(input, i))
		VSUBPD(at(trial[0], i), pull, pull)
		VMULPD(at(rates[0], i), pull, pull)
		VFNMADD231PD(at(rates[1], i), v, pull)
		for half, slope := range []reg.VecVirtual{v, pull} {
			next, total := w.load(at(start[half], i)), w.load(at(sum[half], i))
			VFMADD231PD(slope, ahead, next)
			VFMADD231PD(slope, share, total)
			VMOVUPD(next, at(trial[half], i))
			VMOVUPD(total, at(sum[half], i))
		}
	})
	VZEROUPPER()
	RET()
}

func (w width) sumRows() {
	TEXT("sumRows"+w.name, NOSPLIT, "func(dst, matrix, shares *float64, n int)")
	dst, matrix, shares, n := pointer("dst"), pointer("matrix"), pointer("shares"), pointer("n")
	each("columns", n, w.lanes, func(column reg.Register) {
		row := GP64()
		LEAQ(at(matrix, column), row)
		// Several sums hide the latency of a multiply-add.
		var sums [8]reg.VecVirtual
		for k := range sums {
			sums[k] = w.vector()
			VXORPD(sums[k], sums[k], sums[k])
		}
		each("rows", n, len(sums), func(i reg.Register) {
			for k, sum := range sums {
				share := w.vector()
				VBROADCASTSD(at(shares, i).Offset(8*k), share)
				VFMADD231PD(Mem{Base: row}, share, sum)
				LEAQ(at(row, n), row)
			}
		})
		for half := len(sums) / 2; half > 0; half /= 2 {
			for k := range half {
				VADDPD(sums[k+half], sums[k], sums[k])
			}
		}
		VMOVUPD(sums[0], at(dst, column))
	})
	VZEROUPPER()
	RET()
}
