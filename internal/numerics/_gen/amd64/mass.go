package main

import (
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	// Adding rounder rounds to a whole number, and leaves it in the low bits.
	rounder         = 3 << 51
	ln2High, ln2Low = 6.93147180369123816490e-01, 1.90821492927058770002e-10
	// degree leaves an error of 2e-16 at ±ln(2)/2.
	degree = 12
	// padding divides every length.
	padding = 8
)

// width is one instruction set's vectors of float64.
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
func each(n reg.Register, step int, body func(i reg.Register)) {
	i, top := zeroWord(), newLabel("loop")
	Label(string(top))
	body(i)
	ADDQ(U8(step), i)
	CMPQ(i, n)
	JL(top)
}

func at(base, i reg.Register) Mem { return Mem{Base: base, Index: i, Scale: 8} }

// exps replaces each x by e^x = 2^k · e^r, where x = k·ln 2 + r. The vectors'
// instructions are interleaved, so that one fills the other's waits.
func (w width) exps(xs []reg.VecVirtual) {
	var bits, rests []reg.VecVirtual
	taylor := func(k int) Mem { return constant(1 / math.Gamma(float64(k+1))) }
	for i, x := range xs {
		VMAXPD(constant(-700), x, x)
		VMINPD(constant(700), x, x)
		rounded, k := w.load(constant(rounder)), w.vector()
		VFMADD231PD(constant(math.Log2E), x, rounded)
		VSUBPD(constant(rounder), rounded, k)
		VFNMADD231PD(constant(ln2High), k, x)
		VFNMADD231PD(constant(ln2Low), k, x)
		bits, rests, xs[i] = append(bits, rounded), append(rests, x), w.load(taylor(degree))
	}
	for k := degree - 1; k >= 0; k-- {
		term := w.load(taylor(k))
		for i, sum := range xs {
			VFMADD213PD(term, rests[i], sum)
		}
	}
	for i, sum := range xs {
		VPSLLQ(U8(52), bits[i], bits[i])
		VPADDQ(bits[i], sum, sum)
	}
}

// freeman takes two passes, since short chains of dependent instructions overlap better.
func (w width) freeman() {
	routine("freeman"+w.name, "(dst, x, q *float64, n int)")
	dst, x, q, n := argument("dst"), argument("x"), argument("q"), argument("n")
	one := w.load(constant(1))
	pass := func(from reg.Register, finish func(y reg.VecVirtual, q Mem)) {
		each(n, padding, func(i reg.Register) {
			ys := make([]reg.VecVirtual, padding/w.lanes)
			for v := range ys {
				ys[v] = w.load(at(from, i).Offset(8 * w.lanes * v))
			}
			w.exps(ys)
			for v, y := range ys {
				VSUBPD(y, one, y)
				finish(y, at(q, i).Offset(8*w.lanes*v))
				VMOVUPD(y, at(dst, i).Offset(8*w.lanes*v))
			}
		})
	}
	pass(x, func(y reg.VecVirtual, q Mem) { VDIVPD(q, y, y) })
	pass(dst, func(y reg.VecVirtual, q Mem) {
		VMULPD(q, y, y)
		VMAXPD(constant(-1), y, y)
	})
	finish()
}

func (w width) lagStage() {
	routine("lagStage"+w.name, "(trial, sum, start, rates, input *float64, n int, ahead, share float64)")
	ahead, share := w.scalar("ahead"), w.scalar("share")
	n := argument("n")
	halves := func(name string) [2]reg.Register {
		first, second := argument(name), GP64()
		LEAQ(at(first, n), second)
		return [2]reg.Register{first, second}
	}
	trial, sum, start, rates, input := halves("trial"), halves("sum"), halves("start"), halves("rates"), argument("input")
	each(n, w.lanes, func(i reg.Register) {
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
	finish()
}

func (w width) sumRows() {
	routine("sumRows"+w.name, "(dst, matrix, shares *float64, n int)")
	dst, matrix, shares, n := argument("dst"), argument("matrix"), argument("shares"), argument("n")
	each(n, w.lanes, func(column reg.Register) {
		row := GP64()
		LEAQ(at(matrix, column), row)
		// Several sums hide the latency of a multiply-add.
		var sums [8]reg.VecVirtual
		for k := range sums {
			sums[k] = w.vector()
			VXORPD(sums[k], sums[k], sums[k])
		}
		each(n, len(sums), func(i reg.Register) {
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
	finish()
}
