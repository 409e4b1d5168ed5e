//go:build !arm64 || purego

package numerics

func addPatch(to, from []float32, toStride, fromStride, cols int, factor float32) {
	addPatchGo(to, from, toStride, fromStride, cols, factor)
}
