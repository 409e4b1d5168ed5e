package npy

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/klauspost/compress/zip"

	"bionic/internal/formats/array"
	"bionic/internal/formats/unpack"
)

// maxArrays bounds the headers that opening an archive reads.
const maxArrays = 10_000

// ReadArchive describes the arrays of a .npz file, in their stored order. Their
// values are read from src on demand, with [array.Array.Floats].
func ReadArchive(src *io.SectionReader) ([]*array.Array, error) {
	archive, err := zip.NewReader(src, src.Size())
	if err != nil {
		return nil, fmt.Errorf("the archive is damaged or cut short: %w", err)
	}
	if len(archive.File) > maxArrays {
		return nil, fmt.Errorf("the archive has %d members, and the limit is %d", len(archive.File), maxArrays)
	}
	var arrays []*array.Array
	for _, member := range archive.File {
		name, isArray := strings.CutSuffix(member.Name, ".npy")
		if !isArray {
			continue
		}
		a, err := readMember(src, member)
		if err != nil {
			return nil, fmt.Errorf("array %s: %w", name, err)
		}
		a.Name = name
		arrays = append(arrays, a)
	}
	return arrays, nil
}

func readMember(src *io.SectionReader, member *zip.File) (*array.Array, error) {
	offset, err := member.DataOffset()
	if err != nil {
		return nil, err
	}
	if offset > src.Size() || member.CompressedSize64 > uint64(src.Size()-offset) {
		return nil, fmt.Errorf("its header claims %d bytes, more than the file holds", member.CompressedSize64)
	}
	packed := int64(member.CompressedSize64)
	if member.Method == zip.Store {
		return Read(io.NewSectionReader(src, offset, packed))
	}
	header, err := member.Open()
	if err != nil {
		return nil, err
	}
	defer header.Close()
	return describe(header, func(ctx context.Context) (io.ReaderAt, error) {
		r, err := member.Open()
		if err != nil {
			return nil, err
		}
		defer r.Close()
		return unpack.All(ctx, r, packed, member.UncompressedSize64)
	}, int64(member.UncompressedSize64))
}
