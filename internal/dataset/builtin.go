package dataset

import (
	"context"
	"math/rand/v2"
	"strconv"

	"bionic/internal/parallel"
	"bionic/sdk"
)

// The generated set has the shape of the ORL faces. It is drawn in whole
// numbers alone, so that every CPU gives the same bytes. Pose and light vary by
// enough to make it about as hard as ORL for a nearest-neighbour classifier.
const (
	people, portraits     = 40, 10
	faceWidth, faceHeight = 92, 112
	facePixels            = faceWidth * faceHeight
	// grainSize is the side of a person's texture, which wraps around.
	grainSize = 64
)

func builtin(ctx context.Context) (*Set, error) {
	train := trainShare(portraits)
	set := &Set{Dataset: sdk.Dataset{
		Width: faceWidth, Height: faceHeight, Classes: make([]string, people),
		Train: blank(train), Test: blank(portraits - train),
	}}
	set.notef("The builtin images are generated cartoon faces; --data orl gives the ORL photographs.")
	return set, parallel.For(ctx, people, func(label int) error {
		set.Classes[label] = "s" + strconv.Itoa(label+1)
		rng := parallel.Rand(0, label)
		face := newFace(rng)
		for i := range train {
			face.portray(set.Train.At(label*train+i), rng)
		}
		for i := range portraits - train {
			face.portray(set.Test.At(label*(portraits-train)+i), rng)
		}
		return nil
	})
}

// blank returns black images, so many of each person.
func blank(each int) sdk.Images {
	images := sdk.Images{Pixels: make([]byte, people*each*facePixels), Labels: make([]int, people*each)}
	for i := range images.Labels {
		images.Labels[i] = i / each
	}
	return images
}

// oval is a soft-edged ellipse, placed from the middle of the face.
type oval struct {
	x, y, rx, ry, shade int
	// depth is how far the oval moves as the head turns, in quarters.
	depth int
}

// face is what stays the same between one person's portraits.
type face struct {
	ovals []oval
	grain [grainSize][grainSize]int8
}

func newFace(rng *rand.Rand) *face {
	in := func(low, high int) int { return low + rng.IntN(high-low+1) }
	skin, hair, width := in(125, 195), in(20, 110), in(28, 37)
	eyeX, eyeY, mouthY := in(12, 18), in(-8, 1), in(24, 33)
	f := new(face)
	add := func(o oval) { f.ovals = append(f.ovals, o) }
	pair := func(o oval) { add(o); o.x = -o.x; add(o) }

	add(oval{0, 68, in(35, 55), in(18, 26), in(30, 170), 0})             // shoulders
	add(oval{0, in(-18, -4), width + in(2, 10), in(38, 52), hair, 0})    // hair
	pair(oval{width, eyeY + 8, in(3, 6), in(7, 11), skin - 20, 0})       // ears
	add(oval{0, 5, width, in(42, 50), skin, 1})                          // head
	add(oval{in(-14, 14), -42, in(20, 36), in(8, 24), hair, 1})          // fringe
	add(oval{0, 40, in(12, 24), in(8, 16), skin - in(0, 9)*in(0, 9), 2}) // beard
	pair(oval{eyeX, eyeY, in(8, 12), in(5, 9), skin - in(10, 50), 3})    // sockets
	pair(oval{eyeX, eyeY - in(7, 11), in(6, 11), in(2, 4), hair, 3})     // brows
	pair(oval{eyeX, eyeY, in(5, 7), in(3, 4), skin + 35, 3})             // eyes
	pair(oval{eyeX, eyeY, 3, 3, in(15, 60), 3})                          // pupils
	add(oval{0, eyeY + 13, in(4, 8), in(9, 14), skin + in(10, 35), 4})   // nose
	add(oval{0, mouthY - 8, in(5, 9), 2, skin - 55, 4})                  // nostrils
	add(oval{0, mouthY, in(9, 17), in(3, 5), skin - in(45, 90), 3})      // mouth

	// Noise summed along one direction gives the skin and hair a grain.
	dx, dy, length := in(-2, 2), in(0, 2), in(1, 4)
	for y := range grainSize {
		for x := range grainSize {
			speck := int8(in(-5, 5))
			for i := range length {
				f.grain[(y+i*dy)&(grainSize-1)][(x+i*dx)&(grainSize-1)] += speck
			}
		}
	}
	return f
}

// portray draws the face in a new pose, size, expression and light.
func (f *face) portray(pixels []byte, rng *rand.Rand) {
	about := func(spread int) int { return rng.IntN(spread+1) - rng.IntN(spread+1) }
	midX, midY := faceWidth/2+about(2), faceHeight/2+about(3)
	turn, tilt, percent := about(7), about(10), 100+about(5)

	backdrop := byte(60 + about(12))
	for i := range pixels {
		pixels[i] = backdrop
	}
	for _, o := range f.ovals {
		o.x, o.y = o.x-o.y*tilt/100+turn*o.depth/4, o.y+o.x*tilt/100
		o.x, o.y = midX+o.x*percent/100, midY+o.y*percent/100
		o.rx, o.ry = max(2, o.rx*percent/100+about(1)), max(2, o.ry*percent/100+about(1))
		o.paint(pixels)
	}

	light, side := 256+about(20), about(50)
	for y := range faceHeight {
		row, grain := pixels[y*faceWidth:][:faceWidth], &f.grain[(y-midY)&(grainSize-1)]
		var noise uint64
		for x, shade := range row {
			if x%21 == 0 {
				noise = rng.Uint64()
			}
			lit := int(shade) * (light + side*(x-faceWidth/2)>>6) >> 8
			row[x] = byte(min(max(lit+int(grain[(x-midX)&(grainSize-1)])+int(noise&7)-4, 0), 255))
			noise >>= 3
		}
	}
}

func (o oval) paint(pixels []byte) {
	const one = 1 << 20
	perX, perY, sharpness := one/(o.rx*o.rx), one/(o.ry*o.ry), 1+min(o.rx, o.ry)/6
	for y := max(o.y-o.ry, 0); y < min(o.y+o.ry, faceHeight); y++ {
		row, inside := pixels[y*faceWidth:][:faceWidth], one-(y-o.y)*(y-o.y)*perY
		for x := max(o.x-o.rx, 0); x < min(o.x+o.rx, faceWidth); x++ {
			cover := min(max((inside-(x-o.x)*(x-o.x)*perX)*sharpness, 0), one)
			row[x] = byte(int(row[x]) + (o.shade-int(row[x]))*cover>>20)
		}
	}
}
