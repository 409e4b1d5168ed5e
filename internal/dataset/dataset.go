// Package dataset loads the labelled grey images that models learn from: a
// generated set, the ORL faces, or the user's own.
package dataset

import (
	"context"
	"crypto/sha256"
	"fmt"

	"bionic/internal/fetch"
	"bionic/internal/refuse"
	"bionic/sdk"
)

// Set is a data set and what is known of its origin.
type Set struct {
	sdk.Dataset
	// SHA256 is of the size, pixels and labels, so it is the same for the same
	// images in any container.
	SHA256 string
	// Notes say how the set was read.
	Notes []string
}

// Load returns the set that name stands for: "builtin", "orl", or a path. A
// set has at least two classes, a training image of each, and a test image.
// Nothing falls back from one set to another.
func Load(ctx context.Context, name string) (*Set, error) {
	set, err := open(ctx, name)
	if err != nil {
		return nil, err
	}
	set.Name, set.SHA256 = name, set.sum()
	summary := fmt.Sprintf("The data set %s has %d classes, and %d training and %d test images of %d×%d pixels.",
		name, len(set.Classes), set.Train.Len(), set.Test.Len(), set.Width, set.Height)
	set.Notes = append([]string{summary}, set.Notes...)
	return set, nil
}

func open(ctx context.Context, name string) (*Set, error) {
	path := name
	switch name {
	case "builtin":
		return builtin(ctx)
	case "orl":
		var err error
		if path, err = fetch.Cached(ctx, fetch.ORL()); err != nil {
			return nil, err
		}
	}
	set, err := readPath(ctx, path)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if err == nil {
		err = set.check()
	}
	if err != nil {
		return nil, refuse.Input("data set %s: %w", name, err)
	}
	return set, nil
}

func (s *Set) notef(format string, args ...any) {
	s.Notes = append(s.Notes, fmt.Sprintf(format, args...))
}

func (s *Set) check() error {
	if len(s.Classes) < 2 {
		return fmt.Errorf("learning needs at least 2 classes, and it has %d", len(s.Classes))
	}
	trained := make([]bool, len(s.Classes))
	for _, label := range s.Train.Labels {
		trained[label] = true
	}
	for label, class := range s.Classes {
		if !trained[label] {
			return fmt.Errorf("class %q has test images but no training image", class)
		}
	}
	if s.Test.Len() == 0 {
		return fmt.Errorf("no image is left to test on; give some class at least 2 images")
	}
	return nil
}

func (s *Set) sum() string {
	hash := sha256.New()
	fmt.Fprintln(hash, s.Width, s.Height, s.Train.Labels, s.Test.Labels)
	hash.Write(s.Train.Pixels)
	hash.Write(s.Test.Pixels)
	return fmt.Sprintf("%x", hash.Sum(nil))
}

// cut makes the first count images the training set, and the rest the test set.
func (s *Set) cut(all sdk.Images, count int) {
	pixels := count * s.Width * s.Height
	s.Train = sdk.Images{Pixels: all.Pixels[:pixels], Labels: all.Labels[:count]}
	s.Test = sdk.Images{Pixels: all.Pixels[pixels:], Labels: all.Labels[count:]}
}

// testParts are the names of a held-out folder or array, the best first.
var testParts = []string{"test", "testing", "val", "valid", "validation"}

// splitNote words what [trainShare] does.
const splitNote = "The first 70%% of each class, in %s, train, and the rest test."

// trainShare returns how many of a class's n images train: 70%, rounded, which
// is at least one and, from n = 2, leaves at least one.
func trainShare(n int) int { return (7*n + 5) / 10 }
