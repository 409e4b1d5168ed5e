//go:build !purego

package numerics

//go:noescape
func multiplyTileAVX512(t *tile)

//go:noescape
func multiplyTileAVX2(t *tile)

// transposeStripAVX2 transposes 8 rows of 8 × blocks values.
//
//go:noescape
func transposeStripAVX2(dst, src *float32, dstStride, srcStride, blocks int)

// tileCols returns how many columns of c the micro-kernel holds in registers.
func tileCols() int {
	switch {
	case hasAVX512:
		return 64
	case hasAVX2:
		return 16
	}
	return tileColsGo
}

func multiplyTile(t *tile) {
	switch {
	case hasAVX512:
		multiplyTileAVX512(t)
	case hasAVX2:
		multiplyTileAVX2(t)
	default:
		multiplyTileGo(t)
	}
}

func transpose(dst, src Matrix) {
	if !hasAVX2 || src.Rows < 8 || src.Cols < 8 {
		transposeGo(dst, src)
		return
	}
	// The last strip and the last block overlap the ones before them.
	for i := 0; i < src.Rows; i += 8 {
		i := min(i, src.Rows-8)
		transposeStripAVX2(&dst.Data[i], &src.Data[i*src.Stride], dst.Stride, src.Stride, src.Cols/8)
		if j := src.Cols - 8; j%8 != 0 {
			transposeStripAVX2(&dst.Data[j*dst.Stride+i], &src.Data[i*src.Stride+j], dst.Stride, src.Stride, 1)
		}
	}
}
