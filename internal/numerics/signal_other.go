//go:build !amd64 || purego

package numerics

func (f *fftPass) run(y, x split)          { f.runGo(y, x) }
func multiplyComplex(x, by split)          { multiplyComplexGo(x, by) }
func quantize(a, b, c []int16, z split)    { quantizeGo(a, b, c, z) }
func addWidened(totals []int32, x []int16) { addWidenedGo(totals, x) }

func leads(a, b []complex128) (signs, sum, weight float64) { return leadsGo(a, b) }
