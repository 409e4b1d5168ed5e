//go:build !amd64 || purego

package numerics

func sigmoid(x []float32)            { sigmoidGo(x) }
func sigmoidBack(delta, y []float32) { sigmoidBackGo(delta, y) }
func softmax(x []float32)            { softmaxGo(x) }
