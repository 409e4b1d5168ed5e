package npy

import (
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"strings"
	"time"

	"github.com/klauspost/compress/zip"
)

// Archive writes a .npz file that numpy.load opens without pickles. It keeps
// its first error for [Archive.Close].
type Archive struct {
	zip *zip.Writer
	err error
}

// NewArchive starts an archive on w.
func NewArchive(w io.Writer) *Archive { return &Archive{zip: zip.NewWriter(w)} }

// Close finishes the archive.
func (a *Archive) Close() error {
	if a.err != nil {
		return a.err
	}
	return a.zip.Close()
}

// Floats adds an array of float64 in Fortran order; at gives each element by its number.
func (a *Archive) Floats(name string, at func(i int) float64, shape ...int) {
	a.add(name, "<f8", shape, floats(at))
}

// Ints adds an array of int64 in Fortran order; at gives each element by its number.
func (a *Archive) Ints(name string, at func(i int) int, shape ...int) {
	a.add(name, "<i8", shape, func(b []byte, i int) []byte { return binary.LittleEndian.AppendUint64(b, uint64(at(i))) })
}

// Texts adds an array of strings, or a single one if there is no shape.
func (a *Archive) Texts(name string, texts []string, shape ...int) {
	width := 1
	for _, text := range texts {
		width = max(width, len([]rune(text)))
	}
	a.add(name, fmt.Sprintf("<U%d", width), shape, func(b []byte, i int) []byte {
		runes := []rune(texts[i])
		for _, r := range runes {
			b = binary.LittleEndian.AppendUint32(b, uint32(r))
		}
		return append(b, make([]byte, 4*(width-len(runes)))...)
	})
}

func (a *Archive) add(name, descr string, shape []int, element func(b []byte, i int) []byte) {
	if a.err != nil {
		return
	}
	var w io.Writer
	// Stored, because signals hardly shrink. The date is fixed so that equal data gives equal bytes.
	if w, a.err = a.zip.CreateHeader(&zip.FileHeader{Name: name + ".npy", Method: zip.Store, Modified: time.Date(1980, 1, 1, 0, 0, 0, 0, time.UTC)}); a.err != nil {
		return
	}
	a.err = write(w, descr, shape, element)
}

// Write writes a .npy file of float64 in Fortran order; at gives each element by its number.
func Write(w io.Writer, at func(i int) float64, shape ...int) error {
	return write(w, "<f8", shape, floats(at))
}

func floats(at func(i int) float64) func(b []byte, i int) []byte {
	return func(b []byte, i int) []byte { return binary.LittleEndian.AppendUint64(b, math.Float64bits(at(i))) }
}

func write(w io.Writer, descr string, shape []int, element func(b []byte, i int) []byte) error {
	n := 1
	for _, size := range shape {
		n *= size
	}
	b := header(descr, shape)
	for i := range n {
		if b = element(b, i); len(b) >= 1<<16 {
			if _, err := w.Write(b); err != nil {
				return err
			}
			b = b[:0]
		}
	}
	_, err := w.Write(b)
	return err
}

// header returns the start of a version 1.0 file, padded to a multiple of 64 bytes.
func header(descr string, shape []int) []byte {
	tuple := ""
	for _, size := range shape {
		tuple += fmt.Sprintf("%d, ", size)
	}
	dict := fmt.Sprintf("{'descr': '%s', 'fortran_order': True, 'shape': (%s), }", descr, tuple)
	dict += strings.Repeat(" ", 63-(10+len(dict))%64) + "\n"
	return append(binary.LittleEndian.AppendUint16([]byte(Magic+"\x01\x00"), uint16(len(dict))), dict...)
}
