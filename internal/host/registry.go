package host

import (
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/gofrs/flock"

	"bionic/internal/atomicfile"
	"bionic/internal/refuse"
	"bionic/plugins"
)

// Registry maps the names of a user's plugins to their absolute paths.
type Registry map[string]string

const registryVersion = 1

type registryFile struct {
	Version int      `json:"version"`
	Plugins Registry `json:"plugins"`
}

// Names returns the registered names in order.
func (r Registry) Names() []string { return slices.Sorted(maps.Keys(r)) }

func registryPath() (string, error) {
	dir, err := os.UserConfigDir()
	return filepath.Join(dir, "bionic", "plugins.json"), err
}

// ReadRegistry returns the user's registered plugins.
func ReadRegistry() (Registry, error) {
	path, err := registryPath()
	if err != nil {
		return Registry{}, nil // a user with no home has registered nothing
	}
	content, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return Registry{}, nil
	}
	stored := registryFile{Plugins: Registry{}}
	if err == nil {
		err = json.Unmarshal(content, &stored)
	}
	switch {
	case err != nil:
		return nil, refuse.Input("the list of plugins, %s, cannot be read: %w", path, err)
	case stored.Version != registryVersion || stored.Plugins == nil:
		return nil, refuse.Input("the list of plugins, %s, has version %d, and this bionic reads version %d", path, stored.Version, registryVersion)
	}
	return stored.Plugins, nil
}

// Register gives the plugin at path a name.
func Register(name, path string) error {
	switch {
	case !validName(name):
		return refuse.Input("%q cannot name a plugin: use letters, digits, dashes and underscores, beginning with a letter", name)
	case slices.Contains(plugins.Names(), name):
		return refuse.Input("%s is a built-in model; choose another name with --name", name)
	}
	return changeRegistry(func(registry Registry) error {
		if old, taken := registry[name]; taken && old != path {
			return refuse.Input("%s already names %s; remove it first, or choose another name with --name", name, old)
		}
		registry[name] = path
		return nil
	})
}

// Unregister forgets a name, and leaves the plugin's file alone.
func Unregister(name string) error {
	return changeRegistry(func(registry Registry) error {
		if _, known := registry[name]; !known {
			return refuse.Unknown("registered plugin", name, registry.Names())
		}
		delete(registry, name)
		return nil
	})
}

func changeRegistry(change func(Registry) error) error {
	path, err := registryPath()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	lock := flock.New(path + ".lock")
	if err := lock.Lock(); err != nil {
		return err
	}
	defer lock.Close()
	registry, err := ReadRegistry()
	if err != nil {
		return err
	}
	if err := change(registry); err != nil {
		return err
	}
	content, err := json.MarshalIndent(registryFile{registryVersion, registry}, "", "  ")
	if err != nil {
		return err
	}
	return atomicfile.WriteBytes(path, content)
}

func validName(name string) bool {
	valid, _ := regexp.MatchString(`^[A-Za-z][\w-]*$`, name)
	return valid
}
