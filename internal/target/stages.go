package target

import (
	"context"

	"bionic/internal/progress"
)

// stages shows what a plugin reports, with a progress task for each stage.
type stages struct {
	start   func(stage string, total int) *progress.Task
	task    *progress.Task
	current string
}

func newStages(ctx context.Context, model string) *stages {
	return &stages{
		task:  progress.Start(ctx, model, 0),
		start: func(stage string, total int) *progress.Task { return progress.Start(ctx, model+": "+stage, total) },
	}
}

func (s *stages) progress(stage string, done, total int) {
	if stage != s.current {
		s.task.End()
		s.task, s.current = s.start(stage, total), stage
	}
	s.task.Set(done, total)
}

func (s *stages) scalar(name string, value float64) {
	if name == "loss" {
		s.task.Loss(value)
	}
}

func (s *stages) end() { s.task.End() }
