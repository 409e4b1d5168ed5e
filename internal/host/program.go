package host

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"bionic/internal/fingerprint"
	"bionic/internal/refuse"
	"bionic/plugins"
)

// Program is a plugin that can be started.
type Program struct {
	// Name stands for it in errors.
	Name string
	// Command is the command line.
	Command []string
	// File is the file whose checksum identifies it.
	File string
	// Key changes whenever the program does, as when a plugin is rebuilt.
	Key string

	// folder is the working folder, which a cell can change. A process that was
	// started in another would take a relative path for another file.
	folder string
}

// Names returns the names of the built-in models, and then of the registered ones.
func Names() ([]string, error) {
	registry, err := ReadRegistry()
	return append(plugins.Names(), registry.Names()...), err
}

// Named returns the built-in or registered model of that name, if there is one.
func Named(name string) (program Program, found bool, err error) {
	if slices.Contains(plugins.Names(), name) {
		command, err := plugins.Command(name)
		folder, _ := os.Getwd()
		return Program{Name: name, Command: command, File: command[0], Key: name, folder: folder}, true, err
	}
	if !validName(name) {
		return Program{}, false, nil
	}
	registry, err := ReadRegistry()
	path, found := registry[name]
	if !found {
		return Program{}, false, err
	}
	if program, found, err = At(path); err == nil && !found {
		err = refuse.Input("the plugin %s is registered at %s, which is gone or not a program; `bionic plugin remove %s` forgets it", name, path, name)
	}
	program.Name = name
	return program, found, err
}

// At returns the plugin at a path, if the file is a program or Python source.
// A program in the current folder must be written ./NAME, as in a shell, so
// that nothing runs because of where it lies.
func At(path string) (program Program, found bool, err error) {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return Program{}, false, nil
	}
	absolute, err := filepath.Abs(path)
	if err != nil {
		return Program{}, false, err
	}
	program = Program{Name: path, Command: []string{absolute}, File: absolute, Key: fingerprint.Stamp(absolute)}
	switch {
	case strings.EqualFold(filepath.Ext(path), ".py"):
		program.Command, program.Key, err = python(absolute)
	case !isProgram(absolute):
		return Program{}, false, nil
	case filepath.Base(path) == path:
		err = refuse.Input("%s is a program in this folder; to run it as a plugin, write .%c%s", path, filepath.Separator, path)
	}
	// Unlike a built-in model, it may read files that no parameter names.
	program.folder, _ = os.Getwd()
	program.Key += program.folder
	return program, true, err
}

// isProgram goes by content, because on some disks every file is marked executable.
func isProgram(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(file, 4))
	// ELF, Mach-O, a universal Mach-O, Windows, and scripts.
	magics := []string{"\x7fELF", "\xcf\xfa\xed\xfe", "\xca\xfe\xba\xbe", "MZ\x90\x00", "#!/", "#! /"}
	return slices.ContainsFunc(magics, func(magic string) bool { return bytes.HasPrefix(start, []byte(magic)) })
}
