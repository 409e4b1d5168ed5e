package sweep

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"bionic/internal/atomicfile"
	"bionic/internal/refuse"
)

// usualTasks keeps within the number of jobs that clusters commonly let a user queue.
const usualTasks = 1000

// taskScript is the same for every study. All of the user's text reaches it as
// arguments or through the batch's file, so none of it meets a shell.
const taskScript = `#!/bin/sh
# One task of a bionic sweep: $1 is bionic, and $2 the study's folder.
export GOMAXPROCS="${SLURM_CPUS_PER_TASK:-1}"
if [ "${SLURM_MEM_PER_NODE:-0}" -gt 0 ]; then
	export GOMEMLIMIT="${GOMEMLIMIT:-${SLURM_MEM_PER_NODE}MiB}"
fi
exec "$1" sweep task "$2" --index "$SLURM_ARRAY_TASK_ID"
`

// Resources say what to ask Slurm for. Empty text leaves the cluster's default.
type Resources struct {
	Partition, Time, Memory string
	// CPUs are those of a task. Tasks is the most tasks in the array; 0 is [usualTasks].
	CPUs, Tasks int
}

// batch is what a job array is to do: task i of n takes every n-th run from the i-th.
type batch struct {
	Format int    `json:"format"`
	Study  *Study `json:"study"`
	Places []int  `json:"places"`
	Tasks  int    `json:"tasks"`
}

func (b *batch) whole() bool {
	return b.Study != nil && b.Study.whole() && b.Tasks > 0 &&
		!slices.ContainsFunc(b.Places, func(place int) bool { return place < 0 || place >= b.Study.Size() })
}

// Logs returns the folder of the tasks' output.
func (f Folder) Logs() string { return f.state("slurm") }

func (f Folder) batchPath() string { return filepath.Join(f.Logs(), "batch.json") }

// Submitted reports whether a study in the folder has ever gone to Slurm.
func (f Folder) Submitted() bool { return exists(f.batchPath()) }

// Submit hands the runs in these places to Slurm as one job array.
func (f Folder) Submit(ctx context.Context, study *Study, places []int, r Resources) (job string, tasks int, err error) {
	limit, err := arrayLimit(ctx)
	if err != nil {
		return "", 0, err
	}
	tasks = min(len(places), limit, cmp.Or(r.Tasks, usualTasks))
	self, errSelf := os.Executable()
	folder, errFolder := f.absolute()
	if err := cmp.Or(errSelf, errFolder); err != nil {
		return "", 0, err
	}
	script := filepath.Join(folder.Logs(), "task.sh")
	if err := atomicfile.WriteBytes(script, []byte(taskScript)); err != nil {
		return "", 0, f.explain(err)
	}
	if err := f.writeJSON(f.batchPath(), batch{format, study, places, tasks}); err != nil {
		return "", 0, err
	}
	args := []string{
		"--parsable", "--job-name=" + folder.jobName(), fmt.Sprintf("--array=0-%d", tasks-1),
		"--nodes=1", "--ntasks=1", fmt.Sprintf("--cpus-per-task=%d", r.CPUs),
		"--output=" + logPattern(folder.Logs()), "--open-mode=append",
	}
	for _, option := range []string{"--partition=" + r.Partition, "--time=" + r.Time, "--mem=" + r.Memory} {
		if !strings.HasSuffix(option, "=") {
			args = append(args, option)
		}
	}
	answer, err := slurm(ctx, "sbatch", append(args, script, self, string(folder))...)
	if errors.As(err, new(*exec.ExitError)) {
		return "", 0, refuse.Input("%w", err)
	}
	// The last line is ID or ID;CLUSTER. A site's wrapper may print others first.
	job, _, _ = strings.Cut(answer[strings.LastIndex(answer, "\n")+1:], ";")
	return job, tasks, err
}

// logPattern escapes a folder for sbatch's file name patterns. A backslash
// turns them off, and then the tasks share one log.
func logPattern(folder string) string {
	if strings.Contains(folder, `\`) {
		return strings.ReplaceAll(folder, `\`, `\\`) + "/tasks.log"
	}
	return strings.ReplaceAll(folder, "%", "%%") + "/%A_%a.log"
}

// Share returns the runs of one task of the job array that was last submitted.
func (f Folder) Share(index int) (*Study, []int, error) {
	b := new(batch)
	if err := readVersioned(f.batchPath(), b); err != nil {
		return nil, nil, err
	}
	if index >= b.Tasks {
		return nil, nil, refuse.Input("--index is %d, and the tasks are 0 to %d", index, b.Tasks-1)
	}
	var places []int
	for i := index; i < len(b.Places); i += b.Tasks {
		places = append(places, b.Places[i])
	}
	return b.Study, places, nil
}

// Queue is the part of a folder's job array that has not ended.
type Queue struct {
	Job              string
	Waiting, Running int
}

// Queue asks Slurm about the folder's job, which it knows by name: a number
// would be lost if bionic were killed just after sbatch.
func (f Folder) Queue(ctx context.Context) (q Queue, err error) {
	if !f.Submitted() {
		return q, nil
	}
	folder, err := f.absolute()
	if err != nil {
		return q, err
	}
	answer, err := slurm(ctx, "squeue", "--all", "--array", "--noheader", "--format=%F %T",
		"--states=PENDING,CONFIGURING,RUNNING,SUSPENDED,COMPLETING", "--name="+folder.jobName())
	for line := range strings.Lines(answer) {
		var state string
		if q.Job, state, _ = strings.Cut(strings.TrimSpace(line), " "); state == "PENDING" {
			q.Waiting++
		} else {
			q.Running++
		}
	}
	return q, err
}

func (f Folder) absolute() (Folder, error) {
	path, err := filepath.Abs(string(f))
	if err == nil {
		path, err = filepath.EvalSymlinks(path)
	}
	return Folder(path), err
}

func (f Folder) jobName() string {
	sum := sha256.Sum256([]byte(f))
	return fmt.Sprintf("bionic-%x", sum[:6])
}

// arrayLimit returns the most tasks that the cluster allows in an array counted from 0.
func arrayLimit(ctx context.Context) (int, error) {
	config, err := slurm(ctx, "scontrol", "show", "config")
	if err != nil {
		return 0, err
	}
	var limits []int
	for _, match := range regexp.MustCompile(`(?i)\b(?:MaxArraySize|max_array_tasks) *= *(\d+)`).FindAllStringSubmatch(config, -1) {
		limit, _ := strconv.Atoi(match[1])
		limits = append(limits, limit)
	}
	if len(limits) == 0 || slices.Min(limits) == 0 {
		return 0, refuse.Input("this cluster allows no job arrays, by `scontrol show config`; run the sweep without --slurm, inside a job")
	}
	return slices.Min(limits), nil
}

// slurm runs one of Slurm's programs and returns its output.
func slurm(ctx context.Context, program string, args ...string) (string, error) {
	var complaint strings.Builder
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Stderr = &complaint
	switch output, err := cmd.Output(); {
	case errors.Is(err, exec.ErrNotFound):
		return "", refuse.Input("Slurm's %s is not on PATH; use the cluster's login node", program)
	case ctx.Err() != nil:
		return "", ctx.Err()
	case err != nil:
		return "", fmt.Errorf("%s failed (%w): %s", program, err, strings.TrimSpace(complaint.String()))
	default:
		return strings.TrimSpace(string(output)), nil
	}
}
