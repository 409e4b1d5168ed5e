package dataset

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"bionic/internal/formats/array"
	"bionic/internal/refuse"
)

// idxTypes gives the element type of each code in the third byte of an IDX file.
var idxTypes = [...]array.Type{
	0x08: {Kind: array.Unsigned, Size: 1}, 0x09: {Kind: array.Signed, Size: 1},
	0x0B: {Kind: array.Signed, Size: 2}, 0x0C: {Kind: array.Signed, Size: 4},
	0x0D: {Kind: array.Float, Size: 4}, 0x0E: {Kind: array.Float, Size: 8},
}

func isIDX(content []byte) bool {
	return len(content) >= 4 && content[0] == 0 && content[1] == 0 && int(content[2]) < len(idxTypes) && idxTypes[content[2]].Size > 0
}

// parseIDX reads MNIST's format: two zeros, a type, a count of dimensions, each
// dimension's size, and then the values, all big-endian.
func parseIDX(name string, content []byte) (*array.Array, error) {
	if !isIDX(content) || len(content) < 4+4*int(content[3]) {
		return nil, errors.New("it has no IDX header")
	}
	a := &array.Array{Name: name, Type: idxTypes[content[2]]}
	a.Type.BigEndian = true
	values := content[4:]
	for range content[3] {
		a.Shape, values = append(a.Shape, int(binary.BigEndian.Uint32(values))), values[4:]
	}
	if claimed := a.Len() * float64(a.Type.Size); claimed != float64(len(values)) {
		return nil, fmt.Errorf("the header claims %.0f bytes of values, and the file holds %d", claimed, len(values))
	}
	a.Open = func(context.Context) (*io.SectionReader, error) {
		return io.NewSectionReader(bytes.NewReader(values), 0, int64(len(values))), nil
	}
	return a, nil
}

// idxKey is the same for the spellings in which one IDX file is passed around.
func idxKey(file string) string {
	name := strings.TrimSuffix(strings.ToLower(path.Base(file)), ".gz")
	return strings.NewReplacer(".", "-", "_", "-", "idx3", "idx", "idx1", "idx").Replace(name)
}

func isIDXImages(file string) bool {
	key := idxKey(file)
	return strings.Contains(key, "images") && (strings.Contains(key, "-idx") || strings.HasSuffix(key, "ubyte")) && !isImage(file)
}

// idxFamily is what the files of one set have in common, such as "emnist-digits-".
func idxFamily(file string) string {
	key := idxKey(file)
	for _, word := range []string{"train", "t10k", "test", "images", "labels"} {
		key, _, _ = strings.Cut(key, word)
	}
	return key
}

// readIDX reads the one or two files of images among files, with their labels.
func readIDX(ctx context.Context, tree fs.FS, files []string) (*Set, error) {
	var images []string
	for _, file := range files {
		// A file often lies beside its gzipped self.
		if isIDXImages(file) && !slices.ContainsFunc(images, func(other string) bool { return isCopy(file, other) }) {
			images = append(images, file)
		}
	}
	trains := func(file string) bool { return strings.Contains(idxKey(file), "train") }
	if len(images) == 2 && trains(images[1]) {
		slices.Reverse(images)
	}
	switch {
	case len(images) == 0:
		return nil, errors.New("name IDX files as MNIST does: train-images-idx3-ubyte beside train-labels-idx1-ubyte")
	case len(images) > 2 || len(images) == 2 && (!trains(images[0]) || trains(images[1]) || idxFamily(images[0]) != idxFamily(images[1])):
		return nil, fmt.Errorf("it holds several sets (%s); give the path of one file", strings.Join(images, ", "))
	}
	parts := make([]labelled, len(images))
	for i, file := range images {
		key := strings.Replace(idxKey(file), "images", "labels", 1)
		labels := slices.IndexFunc(files, func(other string) bool { return idxKey(other) == key })
		if labels < 0 {
			return nil, fmt.Errorf("%s has no file of labels beside it, named alike with \"labels\" for \"images\"", file)
		}
		var imagesErr, labelsErr error
		parts[i].images, imagesErr = readIDXFile(ctx, tree, file)
		parts[i].labels, labelsErr = readIDXFile(ctx, tree, files[labels])
		if err := errors.Join(imagesErr, labelsErr); err != nil {
			return nil, err
		}
	}
	return fromArrays(ctx, parts...)
}

// isCopy reports whether two files are one, in the same folder or unpacked into a folder of its own name.
func isCopy(a, b string) bool {
	folder := func(file string) string {
		if dir := path.Dir(file); idxKey(dir) != idxKey(file) {
			return dir
		}
		return path.Dir(path.Dir(file))
	}
	return idxKey(a) == idxKey(b) && folder(a) == folder(b)
}

func readIDXFile(ctx context.Context, tree fs.FS, file string) (a *array.Array, err error) {
	content, err := readFile(ctx, tree, file, refuse.MemoryLimit()/2)
	if err == nil {
		a, err = parseIDX(file, content)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	return a, nil
}
