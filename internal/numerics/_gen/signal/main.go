// Command signal generates the Fourier transform's and the phasors' kernels.
package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func main() {
	ConstraintExpr("!purego")
	firstPass()
	for radix := 2; radix <= 5; radix++ {
		laterPass(radix)
	}
	multiplyComplex()
	quantize()
	addWidened()
	leads()
	dots("AVX2", sumProductsAVX2)
	dots("VNNI", sumProductsVNNI)
	Generate()
}

// argument loads an integer or pointer argument into a new register.
func argument(name string) reg.Register { return Load(Param(name), GP64()) }

// repeat emits a loop that runs body count times, which must be at least 1.
// It counts the register down to 0.
func repeat(label string, count reg.Register, body func()) {
	Label(label)
	body()
	DECQ(count)
	JNZ(LabelRef(label))
}

func advance(by Op, pointers ...reg.Register) {
	for _, pointer := range pointers {
		ADDQ(by, pointer)
	}
}

// row addresses base + i*stride, for i up to 4.
func row(base, stride reg.Register, i int) Mem {
	switch i {
	case 0:
		return Mem{Base: base}
	case 3:
		second := GP64()
		LEAQ(row(base, stride, 2), second)
		return row(second, stride, 1)
	}
	return Mem{Base: base, Index: stride, Scale: uint8(i)}
}

func finish() {
	VZEROUPPER()
	RET()
}
