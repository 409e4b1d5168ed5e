//go:build !purego

package numerics

//go:noescape
func sigmoidAVX512(x []float32)

//go:noescape
func sigmoidAVX2(x []float32)

func sigmoid(x []float32) {
	switch {
	case hasAVX512:
		sigmoidAVX512(x)
	case hasAVX2:
		sigmoidAVX2(x)
	default:
		sigmoidGo(x)
	}
}

//go:noescape
func sigmoidBackAVX512(delta, y []float32)

//go:noescape
func sigmoidBackAVX2(delta, y []float32)

func sigmoidBack(delta, y []float32) {
	switch {
	case hasAVX512:
		sigmoidBackAVX512(delta, y)
	case hasAVX2:
		sigmoidBackAVX2(delta, y)
	default:
		sigmoidBackGo(delta, y)
	}
}

//go:noescape
func softmaxAVX512(x []float32)

//go:noescape
func softmaxAVX2(x []float32)

func softmax(x []float32) {
	switch {
	case hasAVX512:
		softmaxAVX512(x)
	case hasAVX2:
		softmaxAVX2(x)
	default:
		softmaxGo(x)
	}
}
