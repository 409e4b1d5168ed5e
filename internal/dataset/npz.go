package dataset

import (
	"bytes"
	"context"
	"fmt"
	"io"

	"bionic/internal/formats/array"
	"bionic/internal/formats/npy"
)

// readNPZ finds images and labels by the names that Keras, scikit-learn and MedMNIST give them.
func readNPZ(ctx context.Context, content []byte) (*Set, error) {
	arrays, err := npy.ReadArchive(io.NewSectionReader(bytes.NewReader(content), 0, int64(len(content))))
	if err != nil {
		return nil, err
	}
	find := func(part string) (found labelled, ok bool) {
		named := func(stems ...string) *array.Array {
			var names []string
			for _, stem := range stems {
				names = append(names, stem+part, stem+"_"+part, part+"_"+stem, part+stem)
			}
			return array.Find(arrays, names...)
		}
		found = labelled{named("images", "x", "data", "faces"), named("labels", "y", "target", "targets")}
		return found, found.images != nil && found.labels != nil
	}
	if train, ok := find("train"); ok {
		for _, part := range testParts {
			if test, ok := find(part); ok {
				return fromArrays(ctx, train, test)
			}
		}
		return fromArrays(ctx, train)
	}
	if all, ok := find(""); ok {
		return fromArrays(ctx, all)
	}
	// Of just two arrays, whatever their names, the larger is the images.
	if len(arrays) == 2 && arrays[0].Len() != arrays[1].Len() {
		if arrays[0].Len() < arrays[1].Len() {
			return fromArrays(ctx, labelled{arrays[1], arrays[0]})
		}
		return fromArrays(ctx, labelled{arrays[0], arrays[1]})
	}
	return nil, fmt.Errorf("it holds %v; name the arrays images and labels, or x_train, y_train, x_test and y_test", arrays)
}
