package client

import "os/exec"

// group does nothing on Windows: a plugin there has no socket file, and ends
// when its stdin closes. Its own children are not followed.
type group struct{}

func newGroup(*exec.Cmd, string) (*group, error) { return new(group), nil }

func (*group) kill() {}
