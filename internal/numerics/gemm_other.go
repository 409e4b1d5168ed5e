//go:build !(amd64 || arm64) || purego

package numerics

func tileCols() int             { return tileColsGo }
func multiplyTile(t *tile)      { multiplyTileGo(t) }
func transpose(dst, src Matrix) { transposeGo(dst, src) }
