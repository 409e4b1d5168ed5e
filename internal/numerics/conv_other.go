//go:build !amd64 || purego

package numerics

func gradientByTap() bool { return false }

func (c *ConvPool) forward(out *Pooled, in []float32) { c.forwardGo(out, in) }

func (c *ConvPool) backward(gradient, inDelta, in []float32, out *Pooled, delta []float32) {
	c.backwardGo(gradient, inDelta, in, out, delta)
}
