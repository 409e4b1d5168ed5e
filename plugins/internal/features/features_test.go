package features

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"
	"pgregory.net/rapid"

	"bionic/internal/dataset"
	"bionic/internal/fixture"
	"bionic/internal/numerics"
	"bionic/internal/parallel"
	"bionic/sdk"
)

func randomImages(seed uint64, count, size int) sdk.Images {
	images := sdk.Images{Pixels: make([]byte, count*size), Labels: make([]int, count)}
	rng := parallel.Rand(seed, 0)
	for i := range images.Pixels {
		images.Pixels[i] = byte(rng.IntN(256 - 200*(i%size)/size))
	}
	return images
}

func asDense(images sdk.Images) *mat.Dense {
	values := make([]float64, len(images.Pixels))
	for i, pixel := range images.Pixels {
		values[i] = float64(pixel) / 255
	}
	return mat.NewDense(images.Len(), len(images.At(0)), values)
}

// gonum finds its components by a singular value decomposition, in float64.
func TestPCAMatchesGonum(t *testing.T) {
	for _, c := range []struct{ images, pixels, count int }{{12, 30, 5}, {30, 12, 12}, {160, 200, 8}, {300, 150, 3}} {
		data := &sdk.Dataset{Width: c.pixels, Height: 1, Train: randomImages(1, c.images, c.pixels), Test: randomImages(2, 50, c.pixels)}
		_, got, err := PCA(t.Context(), &sdk.Request{Data: data}, c.count)
		if err != nil {
			t.Fatal(err)
		}
		var pc stat.PC
		var vectors mat.Dense
		train, test := asDense(data.Train), asDense(data.Test)
		pc.PrincipalComponents(train, nil)
		pc.VectorsTo(&vectors)
		for k := range c.count {
			v := mat.Col(nil, k, &vectors)
			if -floats.Min(v) > floats.Max(v) {
				floats.Scale(-1, v)
			}
			var offset float64
			for i := range c.images {
				offset += floats.Dot(v, train.RawRowView(i)) / float64(c.images)
			}
			for i := range got.Rows {
				if want := floats.Dot(v, test.RawRowView(i)) - offset; math.Abs(float64(got.Row(i)[k])-want) > 1e-4 {
					t.Fatalf("%+v: image %d, component %d is %g, want %g", c, i, k, got.Row(i)[k], want)
				}
			}
		}
	}
}

// With every component kept, PCA is a rotation, whatever the rank.
func TestPCAKeepsDistances(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n, d := rapid.IntRange(1, 9).Draw(t, "images"), rapid.IntRange(1, 9).Draw(t, "pixels")
		pixels := rapid.SliceOfN(rapid.SampledFrom([]byte{0, 255}), n*d, n*d).Draw(t, "pixels")
		images := sdk.Images{Pixels: pixels, Labels: make([]int, n)}
		scores, _, err := PCA(t.Context(), &sdk.Request{Data: &sdk.Dataset{Width: d, Height: 1, Train: images}}, 12)
		if err != nil {
			t.Fatal(err)
		}
		dense := asDense(images)
		for i := range n {
			want := floats.Distance(dense.RawRowView(0), dense.RawRowView(i), 2)
			if got := distance(scores.Row(0), scores.Row(i)); !(math.Abs(got-want) < 1e-4) {
				t.Fatalf("image %d is %g from the first, want %g", i, got, want)
			}
		}
	})
}

func distance(a, b []float32) float64 {
	var sum float64
	for i := range a {
		sum += float64((a[i] - b[i]) * (a[i] - b[i]))
	}
	return math.Sqrt(sum)
}

func TestLBPOfPlainImages(t *testing.T) {
	// The uniform patterns, in order, begin 0 1 2 3 4 6 7 8 12 14 15 16 24 28 30 31 32 48 56 60 62 and end with 255.
	for name, c := range map[string]struct {
		shade func(x, y int) int
		bin   int
	}{
		"flat, pattern 255":            {func(_, _ int) int { return 0 }, 57},
		"bright at right, pattern 62":  {func(x, _ int) int { return x }, 20},
		"dark stripes, half irregular": {func(x, _ int) int { return x % 2 }, 58},
	} {
		pixels := make([]byte, 10*14)
		for i := range pixels {
			pixels[i] = byte(c.shade(i%10, i/10))
		}
		data := &sdk.Dataset{Width: 10, Height: 14, Train: sdk.Images{Pixels: pixels, Labels: []int{0}}}
		got, _, err := LBP(t.Context(), &sdk.Request{Data: data})
		if err != nil {
			t.Fatal(err)
		}
		want := make([]float32, lbpBins)
		if want[c.bin] = 1; c.bin == 58 {
			want[57], want[58] = 0.5, 0.5
		}
		if !slices.Equal(got.Row(0), slices.Repeat(want, 16)) {
			t.Errorf("%s: the first block is %v", name, got.Row(0)[:lbpBins])
		}
	}
}

func nearestNeighbourAccuracy(data *sdk.Dataset, train, test numerics.Matrix) float64 {
	var right float64
	distances := make([]float64, train.Rows)
	for i, label := range data.Test.Labels {
		for j := range distances {
			distances[j] = distance(test.Row(i), train.Row(j))
		}
		if data.Train.Labels[floats.MinIdx(distances)] == label {
			right++
		}
	}
	return right / float64(test.Rows)
}

func load(t testing.TB, name string) *sdk.Request {
	set, err := dataset.Load(t.Context(), name)
	if err != nil {
		t.Fatal(err)
	}
	return &sdk.Request{Data: &set.Dataset}
}

func TestBuiltinFacesAreLearnableButNotTrivial(t *testing.T) {
	req := load(t, "builtin")
	train, test, err := PCA(t.Context(), req, 7)
	if got := nearestNeighbourAccuracy(req.Data, train, test); err != nil || got < 0.7 || got > 0.99 {
		t.Errorf("7 components: accuracy %g, error %v", got, err)
	}
	train, test, err = LBP(t.Context(), req)
	if got := nearestNeighbourAccuracy(req.Data, train, test); err != nil || got < 0.7 {
		t.Errorf("LBP: accuracy %g, error %v", got, err)
	}
}

func BenchmarkFeatures(b *testing.B) {
	faces := load(b, fixture.Path(b, "orl/att_faces.zip"))
	many := &sdk.Request{Data: &sdk.Dataset{Width: 28, Height: 28, Train: randomImages(1, 60000, 784)}}
	for name, work := range map[string]func() (_, _ numerics.Matrix, _ error){
		"PCA20":        func() (_, _ numerics.Matrix, _ error) { return PCA(b.Context(), faces, 20) },
		"PCA100":       func() (_, _ numerics.Matrix, _ error) { return PCA(b.Context(), faces, 100) },
		"PCA20of60000": func() (_, _ numerics.Matrix, _ error) { return PCA(b.Context(), many, 20) },
		"LBP":          func() (_, _ numerics.Matrix, _ error) { return LBP(b.Context(), faces) },
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, _, err := work(); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
