//go:build !purego

package numerics

// multiplyTileNEON does the tile's columns up to the last multiple of 4.
//
//go:noescape
func multiplyTileNEON(t *tile)

//go:noescape
func addRowsNEON(to, from *float32, toStride, fromStride, rows, eights int, factor float32)

func tileCols() int { return 16 }

func multiplyTile(t *tile) {
	multiplyTileNEON(t)
	if done := t.cols &^ 3; done < t.cols {
		rest := *t
		rest.b, rest.c, rest.cols = t.b[done:], t.c[done:], t.cols-done
		multiplyTileGo(&rest)
	}
}

func transpose(dst, src Matrix) { transposeGo(dst, src) }

func addPatch(to, from []float32, toStride, fromStride, cols int, factor float32) {
	addRowsNEON(&to[0], &from[0], toStride, fromStride, Kernel, (cols+7)/8, factor)
}
