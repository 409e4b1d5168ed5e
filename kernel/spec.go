package kernel

import (
	"cmp"
	"os"
	"path/filepath"
	"runtime"
)

// Spec is a kernel.json, which tells Jupyter how to start a kernel.
type Spec struct {
	// Argv holds "{connection_file}" where the file's path goes.
	Argv            []string `json:"argv"`
	DisplayName     string   `json:"display_name"`
	Language        string   `json:"language"`
	InterruptMode   string   `json:"interrupt_mode,omitempty"`
	ProtocolVersion string   `json:"kernel_protocol_version,omitempty"`
}

// NewSpec describes a kernel that command starts, given a connection file as one
// more argument. It asks for interrupts by message, which work on every system
// and do not reach the kernel's children.
func NewSpec(displayName, language string, command ...string) Spec {
	return Spec{
		Argv: append(command[:len(command):len(command)], "{connection_file}"), DisplayName: displayName,
		Language: language, InterruptMode: "message", ProtocolVersion: ProtocolVersion,
	}
}

// SpecPath returns where the named kernel's spec goes in a Jupyter data folder.
func SpecPath(dataDir, name string) string {
	return filepath.Join(dataDir, "kernels", name, "kernel.json")
}

// PrefixDataDir returns the Jupyter data folder of a Python environment, or of a
// system prefix such as /usr/local.
func PrefixDataDir(prefix string) string { return filepath.Join(prefix, "share", "jupyter") }

// UserDataDir returns the user's Jupyter data folder, as jupyter_core 5 finds it.
func UserDataDir() (string, error) {
	if dir := os.Getenv("JUPYTER_DATA_DIR"); dir != "" {
		return dir, nil
	}
	if runtime.GOOS == "windows" {
		appData, err := os.UserConfigDir()
		return filepath.Join(appData, "jupyter"), err
	}
	home, err := os.UserHomeDir()
	if runtime.GOOS == "darwin" {
		return filepath.Join(home, "Library", "Jupyter"), err
	}
	return filepath.Join(cmp.Or(os.Getenv("XDG_DATA_HOME"), filepath.Join(home, ".local", "share")), "jupyter"), err
}
