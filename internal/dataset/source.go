package dataset

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/klauspost/compress/gzip"

	"bionic/internal/formats/unpack"
	"bionic/internal/refuse"
)

// deepest is the limit on folders within folders. It also ends a loop of links.
const deepest = 12

// readPath reads a folder, or a file by what its first bytes say that it is.
func readPath(ctx context.Context, name string) (*Set, error) {
	info, err := os.Stat(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, errors.New("no such file or folder; allowed: builtin, orl, or a path")
	} else if err != nil {
		return nil, err
	}
	if info.IsDir() {
		return readTree(ctx, os.DirFS(name))
	}
	folder, base := os.DirFS(filepath.Dir(name)), filepath.Base(name)
	content, err := readFile(ctx, folder, base, refuse.MemoryLimit()/2)
	switch {
	case err != nil:
		return nil, err
	case bytes.HasPrefix(content, []byte("PK")):
		return readZip(ctx, content, info.Size())
	case isIDX(content):
		beside, _ := fs.Glob(folder, "*") // Its only error is a bad pattern.
		return readIDX(ctx, folder, slices.DeleteFunc(beside, func(file string) bool { return idxFamily(file) != idxFamily(base) }))
	}
	return nil, errors.New("it is not a folder, zip, .npz or IDX file; unpack any other archive and give its folder")
}

// readZip reads a zip, which took packed bytes on disk.
func readZip(ctx context.Context, content []byte, packed int64) (*Set, error) {
	archive, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	if err != nil {
		return nil, fmt.Errorf("the zip is damaged or cut short (%w)", err)
	}
	// The zip reader holds each entry to its claimed size.
	var claimed uint64
	for _, file := range archive.File {
		claimed += min(file.UncompressedSize64, 1<<60)
		if err := unpack.Check(packed, claimed); err != nil {
			return nil, err
		}
	}
	if len(archive.File) > 0 && !slices.ContainsFunc(archive.File, func(f *zip.File) bool { return path.Ext(f.Name) != ".npy" }) {
		return readNPZ(ctx, content)
	}
	return readTree(ctx, archive)
}

func readTree(ctx context.Context, tree fs.FS) (*Set, error) {
	files, err := listFiles(ctx, tree, ".")
	if err != nil {
		return nil, err
	}
	if slices.ContainsFunc(files, isIDXImages) {
		return readIDX(ctx, tree, files)
	}
	return readClassFolders(ctx, tree, files)
}

// listFiles returns the paths of the visible files under folder. Unlike
// fs.WalkDir it follows links, of which data sets are often assembled.
func listFiles(ctx context.Context, tree fs.FS, folder string) ([]string, error) {
	if strings.Count(folder, "/") >= deepest {
		return nil, fmt.Errorf("%s is more than %d folders deep", folder, deepest)
	}
	entries, err := fs.ReadDir(tree, folder)
	if err := errors.Join(err, ctx.Err()); err != nil {
		return nil, err
	}
	var files []string
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), ".") || entry.Name() == "__MACOSX" {
			continue
		}
		name := path.Join(folder, entry.Name())
		found := []string{name}
		if info, err := fs.Stat(tree, name); err == nil && info.IsDir() {
			if found, err = listFiles(ctx, tree, name); err != nil {
				return nil, err
			}
		}
		files = append(files, found...)
	}
	return files, nil
}

// readFile returns a file's content, gunzipped if need be, and refuses more than limit bytes.
func readFile(ctx context.Context, tree fs.FS, name string, limit float64) ([]byte, error) {
	info, err := fs.Stat(tree, name)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, errors.New("it is not a regular file")
	}
	if err := checkLength(info.Size(), limit); err != nil {
		return nil, err
	}
	content, err := fs.ReadFile(tree, name)
	if err != nil || !bytes.HasPrefix(content, []byte("\x1f\x8b")) {
		return content, err
	}
	return gunzip(ctx, content, limit)
}

func checkLength(length int64, limit float64) error {
	if float64(length) > limit {
		return fmt.Errorf("it holds more than the limit of %s", humanize.Bytes(uint64(limit)))
	}
	return nil
}

// gunzip measures the stream in a first pass, so that a bomb takes no memory.
func gunzip(ctx context.Context, packed []byte, limit float64) ([]byte, error) {
	inflate := func(to io.Writer) (int64, error) {
		stream, err := gzip.NewReader(bytes.NewReader(packed))
		if err != nil {
			return 0, err
		}
		return io.Copy(to, io.LimitReader(unpack.Until(ctx, stream), min(unpack.Limit(int64(len(packed))), int64(limit))+1))
	}
	length, err := inflate(io.Discard)
	if err != nil {
		return nil, fmt.Errorf("the gzip data is damaged or cut short (%w)", err)
	}
	if err := cmp.Or(unpack.Check(int64(len(packed)), uint64(length)), checkLength(length, limit)); err != nil {
		return nil, err
	}
	content := bytes.NewBuffer(make([]byte, 0, length+bytes.MinRead))
	_, err = inflate(content)
	return content.Bytes(), err
}
