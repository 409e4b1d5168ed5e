package sweep

import (
	"cmp"
	"context"
	"encoding/json"
	"os"
	"runtime"
	"strconv"

	"golang.org/x/sync/errgroup"

	"bionic/internal/command"
	"bionic/internal/parallel"
	"bionic/internal/progress"
	"bionic/internal/report"
	"bionic/internal/result"
	"bionic/internal/target"
)

// Pending returns those of the runs, by their places, that have no result: they
// are missing, or they failed, perhaps for a cause that has since gone.
func (f Folder) Pending(ctx context.Context, study *Study, places []int) ([]int, error) {
	records, err := f.loadAll(ctx, study, places)
	var pending []int
	for i, r := range records {
		if r == nil || r.Failure != "" {
			pending = append(pending, places[i])
		}
	}
	return pending, err
}

// All returns the place of every run.
func (s *Study) All() []int {
	places := make([]int, s.Size())
	for i := range places {
		places[i] = i
	}
	return places
}

func (f Folder) loadAll(ctx context.Context, study *Study, places []int) ([]*result.Result, error) {
	task := progress.Start(ctx, "reading runs", len(places))
	defer task.End()
	records := make([]*result.Result, len(places))
	return records, parallel.For(ctx, len(places), func(i int) (err error) {
		defer task.Add(1)
		records[i], err = f.load(study.run(places[i]))
		return err
	})
}

// Work does the runs in these places, up to jobs at once, or one a core if
// jobs is 0. It stops only when ctx ends or a run cannot be written.
func (f Folder) Work(ctx context.Context, study *Study, c *command.Command, places []int, jobs int) error {
	cores := runtime.GOMAXPROCS(0)
	if jobs == 0 {
		jobs = cores
	}
	jobs = max(1, min(jobs, len(places)))
	loader := target.NewLoader(threadLimits(max(1, cores/jobs)))
	defer loader.Close()
	w := worker{f, c, loader, &checksums{loader: loader}}

	task := progress.Start(ctx, "runs", 100*len(places))
	defer task.End()
	group, working := errgroup.WithContext(ctx)
	group.SetLimit(jobs)
	for _, place := range places {
		if working.Err() != nil {
			break
		}
		group.Go(func() error {
			ctx, done := task.Part(working, 100)
			defer done()
			if len(places) == 1 {
				ctx = working
			}
			return w.do(ctx, study.run(place))
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return ctx.Err()
}

// threadLimits is the environment of a plugin with a share of the cores.
// Numerical libraries get one thread whatever the share, unless the user has
// chosen, because their sums depend on the number.
func threadLimits(threads int) []string {
	return []string{"GOMAXPROCS=" + strconv.Itoa(threads), "OMP_NUM_THREADS=" + cmp.Or(os.Getenv("OMP_NUM_THREADS"), "1")}
}

type worker struct {
	folder  Folder
	command *command.Command
	loader  *target.Loader
	sums    *checksums
}

// do records a run's result, or the cause of its failure.
func (w worker) do(ctx context.Context, run Run) error {
	var stored string
	// For turns a panic into an error, which is then this run's alone.
	err := parallel.For(ctx, 1, func(int) (err error) {
		stored, err = w.compute(ctx, run)
		return err
	})
	var record any = json.RawMessage(stored)
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case diskFull(err):
		return w.folder.explain(err)
	case err != nil:
		record = &result.Result{
			Command: w.command.Name, Target: run.Target, Failure: err.Error(),
			Provenance: &result.Provenance{Format: result.Version, Version: command.Version(), Seed: run.Seed},
		}
	}
	return w.folder.writeJSON(w.folder.runPath(run), record)
}

// compute looks at the inputs before the run, to waste no time, and after it,
// so that no result is filed under the checksum of other content.
func (w worker) compute(ctx context.Context, run Run) (string, error) {
	if err := w.sums.unchanged(ctx, run.Inputs); err != nil {
		return "", err
	}
	r, err := w.command.Execute(ctx, w.loader, target.Named(run.Target), run.given())
	if err != nil {
		return "", err
	}
	if err := w.sums.unchanged(ctx, run.Inputs); err != nil {
		return "", err
	}
	if run.Pairs {
		storePairs(r)
	}
	return report.Record(r)
}
