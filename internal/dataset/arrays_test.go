package dataset

import (
	"encoding/binary"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"testing"
)

func idx(values string, shape ...uint32) string {
	header, _ := binary.Append([]byte{0, 0, 8, byte(len(shape))}, binary.BigEndian, shape)
	return string(header) + values
}

// npyFile returns a .npy file of values, a slice of the type that descr names.
func npyFile(descr, shape string, values any) string {
	header := fmt.Sprintf("{'descr': '%s', 'fortran_order': False, 'shape': (%s), }\n", descr, shape)
	content, _ := binary.Append(fmt.Appendf(nil, "\x93NUMPY\x01\x00%c\x00%s", len(header), header), binary.LittleEndian, values)
	return string(content)
}

const tinyPixels = "\x00\x00\x55\x55\xaa\xaa\xff\xff"

func TestIDX(t *testing.T) {
	labels := idx("\x03\x07", 2)
	mnist := files{
		"train-images-idx3-ubyte": idx(tinyPixels[:4], 2, 1, 2), "train-images-idx3-ubyte.gz": gzipped(idx(tinyPixels[:4], 2, 1, 2)),
		"train-labels.idx1-ubyte": labels, "t10k-labels-idx1-ubyte.gz": gzipped(labels),
		"t10k-images-idx3-ubyte.gz": gzipped(idx(tinyPixels[4:], 2, 1, 2)),
	}
	expectTiny(t, "folder", load(t, mnist.folder(t)))
	expectTiny(t, "zip", load(t, file(t, mnist.zipped())))

	mnist["other-images.idx"], mnist["other-labels.idx"] = idx(tinyPixels, 4, 1, 2), idx("\x00\x01\x00\x01", 4)
	mnist["lone-images.idx"] = idx(tinyPixels, 4, 1, 2)
	mnist["short-images.idx"] = idx("", math.MaxUint32, 28, 28)
	folder := mnist.folder(t)
	expectTiny(t, "one of four files", load(t, filepath.Join(folder, "train-images-idx3-ubyte.gz")))
	expectTiny(t, "one of two files", load(t, filepath.Join(folder, "other-images.idx")))
	expectRefusal(t, folder, "several sets")
	expectRefusal(t, filepath.Join(folder, "lone-images.idx"), "no file of labels")
	expectRefusal(t, files{"images.idx": mnist["short-images.idx"], "labels.idx": labels}.folder(t), "images.idx: the header claims")
}

func TestNPZ(t *testing.T) {
	pixels, labels := []byte(tinyPixels), npyFile("<i8", "4,", []int64{2, 10, 2, 10})
	var colour []byte
	for image := range slices.Chunk(pixels, 2) {
		colour = append(colour, slices.Repeat(image, 3)...)
	}
	for form, arrays := range map[string]files{
		"Keras": {
			"x_train.npy": npyFile("|u1", "2, 1, 2", pixels[:4]), "y_train.npy": npyFile("|u1", "2, 1", []byte{0, 1}),
			"X_test.npy": npyFile("|u1", "2, 1, 2", pixels[4:]), "y_test.npy": npyFile("|u1", "2,", []byte{0, 1}),
		},
		"unnamed":     {"arr_0.npy": npyFile("|u1", "4, 1, 2", pixels), "arr_1.npy": labels},
		"0 to 1":      {"data.npy": npyFile("<f4", "4, 2", []float32{0, 0, 1. / 3, 1. / 3, 2. / 3, 2. / 3, 1, 1}), "target.npy": labels},
		"any range":   {"x.npy": npyFile("<i2", "4, 1, 2", []int16{-3, -3, -1, -1, 1, 1, 3, 3}), "y.npy": labels},
		"colour last": {"images.npy": npyFile("|u1", "4, 1, 2, 3", colour), "labels.npy": npyFile("<U1", "4,", []rune("abab"))},
		"colour first, one-hot": {
			"images.npy": npyFile("|u1", "4, 3, 1, 2", colour), "labels.npy": npyFile("|u1", "4, 2", []byte{1, 0, 0, 1, 1, 0, 0, 1}),
		},
	} {
		expectTiny(t, form, load(t, file(t, arrays.zipped())))
	}
	images := npyFile("|u1", "4, 2", pixels)
	for want, arrays := range map[string]files{
		"name the arrays":       {"a.npy": images},
		"a label for each of 4": {"x.npy": images, "y.npy": npyFile("|u1", "3,", []byte{0, 1, 0})},
		"label 2 is 0.5":        {"x.npy": images, "y.npy": npyFile("<f8", "4,", []float64{0, 0.5, 0, 1})},
		"holds NaN":             {"x.npy": npyFile("<f8", "4, 1", []float64{0, math.NaN(), 0, 1}), "y.npy": labels},
	} {
		expectRefusal(t, file(t, arrays.zipped()), want)
	}
}

func FuzzIDX(f *testing.F) {
	f.Add([]byte(idx(tinyPixels, 4, 1, 2)), []byte(idx("\x00\x01\x00\x01", 4)))
	f.Fuzz(func(t *testing.T, imageFile, labelFile []byte) {
		images, imagesErr := parseIDX("images", imageFile)
		labels, labelsErr := parseIDX("labels", labelFile)
		if imagesErr != nil || labelsErr != nil {
			return
		}
		if set, err := fromArrays(t.Context(), labelled{images, labels}); err == nil && len(set.Train.Pixels) != set.Train.Len()*set.Width*set.Height {
			t.Errorf("%d pixels in %d images of %d×%d", len(set.Train.Pixels), set.Train.Len(), set.Width, set.Height)
		}
	})
}
