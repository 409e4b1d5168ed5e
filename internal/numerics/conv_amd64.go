//go:build !purego

package numerics

// The convolve routines do one vector of maps along a row of pooling windows,
// whose first patch is at in[offset].

//go:noescape
func convolveGreyAVX2(out *float32, where *int32, in, taps, totals *float32, offset, line, channels, windows int)

//go:noescape
func convolveDeepAVX2(out *float32, where *int32, in, taps, totals *float32, offset, line, channels, windows int)

//go:noescape
func convolveDeepAVX512(out *float32, where *int32, in, taps, totals *float32, offset, line, channels, windows int)

// The spread routines do the backward pass of count outputs: a multiple of 8, up to 64.

//go:noescape
func spreadGreyAVX2(gradient, kernels, inDelta, in, delta, out *float32, where *int32, line, count int)

//go:noescape
func spreadDeepAVX2(gradient, kernels, inDelta, in, delta, out *float32, where *int32, line, count int)

// The gather routines set the gradient of the biases and of one channel's weights.

//go:noescape
func gatherGreyAVX512(gradient, in, delta, out *float32, where *int32, line, width, height, channel, channels int)

//go:noescape
func gatherDeepAVX512(gradient, in, delta, out *float32, where *int32, line, width, height, channel, channels int)

//go:noescape
func scatterDeepAVX512(inDelta, kernels, delta, out *float32, where *int32, line, width, height int)

func gradientByTap() bool { return hasAVX512 }

func (c *ConvPool) forward(out *Pooled, in []float32) {
	convolve, lanes := convolveDeepAVX2, lanes8
	switch {
	case !hasAVX2:
		c.forwardGo(out, in)
		return
	case c.Channels == 1:
		convolve = convolveGreyAVX2
	case hasAVX512:
		convolve, lanes = convolveDeepAVX512, maxMaps
	}
	for y := range c.OutHeight {
		for m := 0; m < c.OutDepth; m += lanes {
			i := y*c.OutWidth*c.OutDepth + m
			convolve(&out.Values[i], &out.where[i], &in[0], &c.taps[m], &out.Totals[m], 2*y*c.line(), c.line(), c.Channels, c.OutWidth)
		}
	}
}

func (c *ConvPool) backward(gradient, inDelta, in []float32, out *Pooled, delta []float32) {
	switch {
	case hasAVX512:
		c.backwardAVX512(gradient, inDelta, in, out, delta)
	case hasAVX2:
		c.backwardAVX2(gradient, inDelta, in, out, delta)
	default:
		c.backwardGo(gradient, inDelta, in, out, delta)
	}
}

func (c *ConvPool) backwardAVX512(gradient, inDelta, in []float32, out *Pooled, delta []float32) {
	gather := gatherGreyAVX512
	if c.Channels > 1 {
		gather = gatherDeepAVX512
		scatterDeepAVX512(&inDelta[0], &c.kernels[0], &delta[0], &out.Values[0], &out.where[0], c.line(), c.OutWidth, c.OutHeight)
	}
	for channel := range c.Channels {
		gather(&gradient[0], &in[0], &delta[0], &out.Values[0], &out.where[0], c.line(), c.OutWidth, c.OutHeight, channel, c.Channels)
	}
}

func (c *ConvPool) backwardAVX2(gradient, inDelta, in []float32, out *Pooled, delta []float32) {
	for i := 0; i < len(delta); i += 64 {
		count := min(64, len(delta)-i)
		if c.Channels == 1 {
			spreadGreyAVX2(&gradient[0], nil, nil, &in[0], &delta[i], &out.Values[i], &out.where[i], c.line(), count)
		} else {
			spreadDeepAVX2(&gradient[0], &c.kernels[0], &inDelta[0], &in[0], &delta[i], &out.Values[i], &out.where[i], c.line(), count)
		}
	}
}
