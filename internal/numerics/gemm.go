package numerics

import (
	"context"
	"sync"

	"bionic/internal/parallel"
)

// Form says which factors of a product are transposed.
type Form uint8

// The forms of a product.
const (
	AB   Form = iota // a·b
	AtB              // aᵀ·b
	ABt              // a·bᵀ
	AtBt             // aᵀ·bᵀ
)

const (
	tileRows = 6 // rows of c that a micro-kernel holds in registers
	// A block of b, 256 KB, stays in the second-level cache while the rows of a pass by.
	blockDepth, blockCols = 256, 256
	// Up to this many rows of a, copying b into panels costs more than it saves.
	fewRows = 128
	// pieceRows is enough rows for a thread to amortise its own packing of b.
	pieceRows = 85 * tileRows
	// A product of fewer multiplications is done before another thread has woken.
	smallProduct = 1 << 23
	// From this many, it is worth sharing with a thread that is awake.
	briefProduct = 1 << 17
)

// Gemm sets c = alpha·a·b + beta·c on the calling goroutine, with a and b
// transposed as form says. With beta 0, c is not read. c must not overlap a or b.
// It panics if the shapes do not agree.
//
// Each element is summed in an order that depends only on the shared dimension,
// so a product computed block by block has the same bytes as one computed whole.
// The forms AB and AtB are the quickest when c has few rows.
func Gemm(form Form, alpha float32, a, b Matrix, beta float32, c Matrix) {
	p := newProduct(form, alpha, a, b, beta, c)
	p.block(0, 0, c.Rows, c.Cols)
}

// ParallelGemm is [Gemm] on all cores, with the same bytes as its result. It
// stops early when ctx ends.
func ParallelGemm(ctx context.Context, form Form, alpha float32, a, b Matrix, beta float32, c Matrix) error {
	p := newProduct(form, alpha, a, b, beta, c)
	switch size := c.Rows * c.Cols * p.depth; {
	case size < briefProduct:
		p.block(0, 0, c.Rows, c.Cols)
		return nil
	case size < smallProduct:
		p.inHalves()
		return nil
	}
	down, across := (c.Rows+pieceRows-1)/pieceRows, (c.Cols+blockCols-1)/blockCols
	return parallel.For(ctx, down*across, func(n int) error {
		i, j := n/across*pieceRows, n%across*blockCols
		p.piece(ctx, i, j, min(pieceRows, c.Rows-i), min(blockCols, c.Cols-j))
		return ctx.Err()
	})
}

type product struct {
	a, b, c        Matrix
	transA, transB bool
	alpha, beta    float32
	first, depth   int
}

func newProduct(form Form, alpha float32, a, b Matrix, beta float32, c Matrix) product {
	p := product{a: a, b: b, c: c, transA: form&AtB != 0, transB: form&ABt != 0, alpha: alpha, beta: beta}
	rows, depth := a.shape(p.transA)
	depthB, cols := b.shape(p.transB)
	if rows != c.Rows || cols != c.Cols || depth != depthB {
		panic("numerics: Gemm of mismatched shapes")
	}
	a.mustFit()
	b.mustFit()
	c.mustFit()
	p.depth = depth
	return p
}

func (p *product) block(i, j, rows, cols int) {
	for end := j + cols; j < end; j += blockCols {
		p.piece(context.Background(), i, j, rows, min(blockCols, end-j))
	}
}

func (m Matrix) shape(transposed bool) (rows, cols int) {
	if transposed {
		return m.Cols, m.Rows
	}
	return m.Rows, m.Cols
}

// tile is the work of one micro-kernel call: c = alpha·a·b + beta·c on a block
// that fits the registers. Strides count values. The assembly knows this layout.
type tile struct {
	a, b, c                []float32
	aRow, aCol, bRow, cRow int
	rows, cols, depth      int
	alpha, beta            float32
}

var packings = sync.Pool{New: func() any { return new([blockDepth * blockCols]float32) }}

// piece computes the rows × cols block of c at (i, j), for cols up to blockCols.
func (p *product) piece(ctx context.Context, i, j, rows, cols int) {
	if p.depth == 0 {
		p.c.Slice(i, j, rows, cols).scale(p.beta)
		return
	}
	t := tile{aRow: p.a.Stride, aCol: 1, bRow: p.b.Stride, cRow: p.c.Stride, alpha: p.alpha, beta: p.beta}
	if p.transA {
		t.aRow, t.aCol = t.aCol, t.aRow
	}
	width := tileCols()
	var packed *[blockDepth * blockCols]float32
	if p.transB || rows > fewRows && p.b.Stride > blockCols {
		packed = packings.Get().(*[blockDepth * blockCols]float32)
		defer packings.Put(packed)
		t.bRow = width
	}
	for k := p.first; k < p.depth && ctx.Err() == nil; k += blockDepth {
		t.depth = min(blockDepth, p.depth-k)
		var panels []float32
		spread := 1 // from one panel to the next is spread × width values
		if packed != nil {
			panels, spread = packed[:], t.depth
			p.pack(panels, k, j, t.depth, cols, width)
		} else {
			panels = p.b.Data[k*p.b.Stride+j:]
		}
		for row := i; row < i+rows; row += t.rows {
			t.rows = nextRows(i + rows - row)
			t.a = p.a.Data[row*t.aRow+k*t.aCol:]
			for col := 0; col < cols; col += width {
				t.cols = min(width, cols-col)
				t.b, t.c = panels[col*spread:], p.c.Data[row*t.cRow+j+col:]
				multiplyTile(&t)
			}
		}
		t.beta = 1
	}
}

// nextRows splits the last rows evenly, since a tile of one or two rows leaves
// the multipliers waiting on each other.
func nextRows(left int) int {
	if left > tileRows && left < 2*tileRows {
		return left / 2
	}
	return min(left, tileRows)
}

// pack copies the depth × cols block at (k, j) of b, transposed if need be, into
// panels of width columns.
func (p *product) pack(panels []float32, k, j, depth, cols, width int) {
	for col := 0; col < cols; col += width {
		panel := Matrix{depth, min(width, cols-col), width, panels[col*depth:]}
		if p.transB {
			transpose(panel, p.b.Slice(j+col, k, panel.Cols, depth))
			continue
		}
		for row := range depth {
			copy(panel.Row(row), p.b.Row(k + row)[j+col:])
		}
	}
}

func (m Matrix) scale(factor float32) {
	for i := range m.Rows {
		scaleRow(m.Row(i), factor)
	}
}

// scaleRow clears row for a factor of 0, whatever it held.
func scaleRow(row []float32, factor float32) {
	if factor == 0 {
		clear(row)
	}
	for j := range row {
		row[j] *= factor
	}
}

const tileColsGo = 64

// tileCols returns how many columns of c the micro-kernel holds in registers.
func tileCols() int {
	switch {
	case hasAVX512:
		return 64
	case hasAVX2 || hasNEON:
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
	case hasNEON:
		multiplyTileNEON(t)
		if done := t.cols &^ 3; done < t.cols {
			rest := *t
			rest.b, rest.c, rest.cols = t.b[done:], t.c[done:], t.cols-done
			multiplyTileGo(&rest)
		}
	default:
		multiplyTileGo(t)
	}
}

func multiplyTileGo(t *tile) {
	for i := range t.rows {
		var buffer [tileColsGo]float32
		sums := buffer[:t.cols]
		a, k := t.a[i*t.aRow:], 0
		// Four terms a pass keep the sums in registers for three of them.
		for ; k+4 <= t.depth; k += 4 {
			a0, a1, a2, a3 := a[k*t.aCol], a[(k+1)*t.aCol], a[(k+2)*t.aCol], a[(k+3)*t.aCol]
			b0, b1 := t.b[k*t.bRow:][:len(sums)], t.b[(k+1)*t.bRow:][:len(sums)]
			b2, b3 := t.b[(k+2)*t.bRow:][:len(sums)], t.b[(k+3)*t.bRow:][:len(sums)]
			for j := range sums {
				sums[j] = sums[j] + a0*b0[j] + a1*b1[j] + a2*b2[j] + a3*b3[j]
			}
		}
		for ; k < t.depth; k++ {
			for j, b := range t.b[k*t.bRow:][:len(sums)] {
				sums[j] += a[k*t.aCol] * b
			}
		}
		c := t.c[i*t.cRow:][:len(sums)]
		scaleRow(c, t.beta)
		for j, sum := range sums {
			c[j] += t.alpha * sum
		}
	}
}
