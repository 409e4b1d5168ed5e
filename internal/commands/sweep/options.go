package sweep

import (
	"reflect"
	"slices"
	"strings"

	"bionic/internal/command"
	"bionic/internal/sweep"
	"bionic/sdk"
)

func (cs commands) ownOptions() []command.Option {
	seeds := command.Seeds
	seeds.Help = "run each case with this many seeds, from --seed up"
	return []command.Option{
		{Param: sdk.Param{Name: "out", Default: "", Help: "the study's folder"}, Placeholder: "DIR", Path: true, Output: true},
		{Param: sdk.Param{Name: "command", Default: cs[0].Name, Choices: cs.names(), Help: "what each run does"}},
		{
			Param:       sdk.Param{Name: "vary", Default: "", Help: "values of a model's parameter or of the command's option; may be repeated"},
			Placeholder: "NAME=V,V…", Repeat: true,
		},
		command.Seed, seeds,
		{
			Param:       sdk.Param{Name: "jobs", Default: 0, Max: 1e6, Help: "most runs at once, or most tasks on Slurm; 0 is one a core, or 1000 tasks"},
			Placeholder: "N", Output: true,
		},
	}
}

// slurmOptions begins with the one that the rest need.
var slurmOptions = []command.Option{
	{Param: sdk.Param{Name: "slurm", Default: false, Help: "submit the runs as a job array, and return at once"}, Output: true},
	{Param: sdk.Param{Name: "partition", Default: "", Help: "Slurm's partition"}, Placeholder: "NAME", Output: true},
	{Param: sdk.Param{Name: "time", Default: "", Help: "time limit of a task, as sbatch takes it"}, Placeholder: "H:MM:SS", Output: true},
	{Param: sdk.Param{Name: "mem", Default: "", Help: "memory of a task, as sbatch takes it: 4G"}, Placeholder: "SIZE", Output: true},
	{Param: sdk.Param{Name: "cpus", Default: 1, Min: 1, Max: 4096, Help: "cores of a task"}, Placeholder: "N", Output: true},
}

// passedOptions returns every option that some command takes. The command that
// is chosen checks them, so one that means different things is plain text here.
func (cs commands) passedOptions() []command.Option {
	shared := command.Join(command.GraphSources, command.TraceSources, []command.Option{command.Convention})
	var all [][]command.Option
	for _, c := range cs {
		all = append(all, c.Options)
	}
	passed := slices.DeleteFunc(command.Join(all...), func(o command.Option) bool { return !sweep.Passes(o) })
	for i, option := range passed {
		var takers []string
		alike := true
		for _, c := range cs {
			if j := slices.IndexFunc(c.Options, func(o command.Option) bool { return o.Name == option.Name }); j >= 0 {
				takers, alike = append(takers, c.Name), alike && reflect.DeepEqual(c.Options[j], option)
			}
		}
		help := "as in " + strings.Join(takers, ", ")
		if !alike && !option.Flag() {
			passed[i].Param = sdk.Param{Name: option.Name, Default: "", Help: help}
		} else if !slices.ContainsFunc(shared, func(o command.Option) bool { return o.Name == option.Name }) {
			passed[i].Help = help
		}
	}
	return passed
}
