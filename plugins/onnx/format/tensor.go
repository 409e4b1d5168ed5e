package format

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"math"
	"os"
	"strconv"

	"google.golang.org/protobuf/encoding/protowire"
)

// Tensor is a TensorProto whose values are still packed.
type Tensor struct {
	Name  string
	Shape []int
	Type  Type

	data []byte
	// varints says that data is a list of varints, and not the values' own bytes.
	varints  bool
	external map[string]string
}

// Values unpacks the tensor. Data in another file is read only from within
// folder. Once the data is known to be there, reserve is told how many bytes
// the values will take, and may refuse them.
func (t *Tensor) Values(folder string, reserve func(bytes float64) error) ([]float64, error) {
	bits := t.Type.bits()
	if bits == 0 {
		return nil, fmt.Errorf("its data type, number %d, is not supported", t.Type)
	}
	count := 1.0
	for _, dim := range t.Shape {
		if count *= float64(dim); dim < 0 || count > math.MaxInt32 {
			return nil, fmt.Errorf("its shape %v is negative or has over %d values", t.Shape, math.MaxInt32)
		}
	}
	size := (int(count)*bits + 7) / 8
	data, err := t.bytes(size, folder, reserve)
	if err != nil {
		return nil, err
	}
	if len(data) != size {
		return nil, t.mismatch(size, len(data))
	}
	if err := reserve(8 * count); err != nil {
		return nil, err
	}
	values := make([]float64, int(count))
	for i := range values {
		values[i] = t.Type.at(data, i)
	}
	return values, nil
}

func (t *Tensor) mismatch(want, have int) error {
	return fmt.Errorf("its shape %v needs %d bytes, and it has %d", t.Shape, want, have)
}

// bytes returns the values as raw_data would hold them.
func (t *Tensor) bytes(size int, folder string, reserve func(float64) error) ([]byte, error) {
	if t.external != nil {
		return t.readExternal(size, folder, reserve)
	}
	if !t.varints {
		return t.data, nil
	}
	var data []byte
	width := (t.Type.bits() + 7) / 8
	for rest := t.data; len(rest) > 0; {
		x, n := protowire.ConsumeVarint(rest)
		if n < 0 {
			return nil, fmt.Errorf("its values are damaged: %w", protowire.ParseError(n))
		}
		data, rest = binary.LittleEndian.AppendUint64(data, x)[:len(data)+width], rest[n:]
	}
	return data, nil
}

func (t *Tensor) readExternal(size int, folder string, reserve func(float64) error) ([]byte, error) {
	location := t.external["location"]
	offset, err := strconv.ParseInt(cmp.Or(t.external["offset"], "0"), 10, 64)
	if err != nil || offset < 0 {
		return nil, fmt.Errorf("its offset in %s is %q", location, t.external["offset"])
	}
	if length, err := strconv.Atoi(t.external["length"]); err == nil && length < size {
		return nil, t.mismatch(size, length)
	}
	root, err := os.OpenRoot(folder)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	info, err := root.Stat(location)
	switch {
	case err != nil:
		return nil, fmt.Errorf("its data must be a file inside the model's folder: %w", err)
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("its data, %s, is not a plain file", location)
	case info.Size()-offset < int64(size):
		return nil, fmt.Errorf("%w in %s", t.mismatch(size, int(max(0, info.Size()-offset))), location)
	}
	if err := reserve(float64(size)); err != nil {
		return nil, err
	}
	file, err := root.Open(location)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data := make([]byte, size)
	_, err = file.ReadAt(data, offset)
	return data, err
}
