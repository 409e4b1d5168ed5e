package dataset

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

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
	content, err := readFile(folder, base, refuse.MemoryLimit())
	if err != nil {
		return nil, err
	}
	if !bytes.HasPrefix(content, []byte("PK")) {
		return nil, errors.New("not a folder, zip, .npz or IDX file; unpack any other archive and give its folder")
	}
	archive, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	if err != nil {
		return nil, fmt.Errorf("the zip is damaged (%w)", err)
	}
	var unpacked float64
	for _, file := range archive.File {
		unpacked += float64(file.UncompressedSize64)
	}
	if err := refuse.IfTooLarge("unpacking it", unpacked); err != nil {
		return nil, err
	}
	return readTree(ctx, archive)
}

func readTree(ctx context.Context, tree fs.FS) (*Set, error) {
	files, err := listFiles(ctx, tree, ".")
	if err != nil {
		return nil, err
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
func readFile(tree fs.FS, name string, limit float64) ([]byte, error) {
	info, err := fs.Stat(tree, name)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() || float64(info.Size()) > limit {
		return nil, fmt.Errorf("it is not a plain file of at most %.0f MB", limit/1e6)
	}
	content, err := fs.ReadFile(tree, name)
	if err != nil || !bytes.HasPrefix(content, []byte("\x1f\x8b")) {
		return content, err
	}
	stream, err := gzip.NewReader(bytes.NewReader(content))
	if err != nil {
		return nil, err
	}
	return io.ReadAll(io.LimitReader(stream, int64(limit)))
}
