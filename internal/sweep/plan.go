package sweep

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"bionic/internal/command"
	"bionic/internal/parallel"
	"bionic/internal/progress"
	"bionic/internal/refuse"
	"bionic/internal/target"
)

// bytesPerRun is about what gathering holds of a run with 40 measures.
const bytesPerRun = 30e3

// Request is a study as the user asked for it.
type Request struct {
	Command *command.Command
	Targets []Target
	// Options go to every run. Vary has a NAME=V,V… for each thing that is varied.
	Options command.Given
	Vary    []string
	Seed    uint64
	Seeds   int
	// Pairs has each run keep its matrix.
	Pairs bool
}

// Target is a name that the loader knows, and what the table calls it.
type Target struct{ Label, Name string }

// Plan checks a request as far as can be done without running it, and takes
// the checksums of its inputs.
func Plan(ctx context.Context, loader *target.Loader, req Request) (*Study, error) {
	task := progress.Start(ctx, "planning", 0)
	defer task.End()
	subjects := make([]subject, len(req.Targets))
	for i, t := range req.Targets {
		var err error
		if subjects[i], err = resolve(ctx, loader, req.Command, t); err != nil {
			return nil, err
		}
	}
	axes, err := req.axes(subjects)
	if err != nil {
		return nil, err
	}
	combinations := 1.0
	for _, a := range axes {
		combinations *= float64(len(a.values))
	}
	runs := combinations * float64(len(subjects)) * float64(req.Seeds)
	if err := refuse.IfTooLarge(fmt.Sprintf("the table of %.0f runs", runs), runs*bytesPerRun, "give fewer --seeds, or fewer values to --vary"); err != nil {
		return nil, err
	}
	study := &Study{Format: format, Command: req.Command.Name, Varied: columns(axes), Seed: req.Seed, Seeds: req.Seeds}
	for _, s := range subjects {
		for n := range int(combinations) {
			c, err := req.newCase(ctx, loader, s, axes, combination(axes, n))
			if err != nil {
				return nil, err
			}
			study.Cases = append(study.Cases, c)
		}
	}
	if err := study.align(ctx, loader, req.Command); err != nil {
		return nil, err
	}
	if err := study.addKeys(ctx, loader); err != nil {
		return nil, err
	}
	return study, study.checkDistinct()
}

// axes settles what each name stands for. A model's parameter wins over an option.
func (req Request) axes(subjects []subject) ([]axis, error) {
	var params []string
	for _, s := range subjects {
		for _, p := range s.params {
			if !slices.Contains(params, p.Name) {
				params = append(params, p.Name)
			}
		}
	}
	var axes []axis
	for _, text := range req.Vary {
		a, err := parseAxis(text)
		if err != nil {
			return nil, err
		}
		if a.option = a.option || !slices.Contains(params, a.name); a.option {
			if a.name, err = req.variedOption(a.name, params); err != nil {
				return nil, err
			}
		}
		if slices.ContainsFunc(axes, func(b axis) bool { return b.name == a.name && b.option == a.option }) {
			return nil, refuse.Input("%s is varied twice; put all its values in one --vary", a.name)
		}
		axes = append(axes, a)
	}
	return axes, nil
}

// variedOption finds an option by its name or by its keyword in a function.
func (req Request) variedOption(name string, params []string) (string, error) {
	var options []string
	for _, option := range req.Command.Options {
		if command.Passes(option) {
			options = append(options, option.Name)
		}
	}
	switch dashed := strings.ReplaceAll(name, "_", "-"); {
	case name == command.Seed.Name || name == command.Seeds.Name:
		return "", refuse.Input("%s is not for --vary; --seeds N takes N seeds, from --seed up", name)
	case !slices.Contains(options, dashed):
		return "", fmt.Errorf("--vary: %w", refuse.Unknown("parameter or option", name, slices.Concat(params, options)))
	case len(req.Options[dashed]) > 0:
		return "", refuse.Input("--%s is both given and varied; drop one of the two", dashed)
	default:
		return dashed, nil
	}
}

func (req Request) newCase(ctx context.Context, loader *target.Loader, s subject, axes []axis, values []string) (*Case, error) {
	c := &Case{Label: s.Label, Values: values, Pairs: req.Pairs, Options: command.Given{}, Inputs: []Input{{Kind: buildInput, Name: "bionic"}}}
	maps.Copy(c.Options, req.Options)
	if _, err := req.Command.Option(command.Seeds.Name); err == nil {
		c.Options[command.Seeds.Name] = []string{"1"} // whatever its default
	}
	params := map[string]string{}
	for i, a := range axes {
		if a.option {
			c.Options[a.name] = []string{values[i]}
		} else {
			params[a.name] = values[i]
		}
	}
	if _, err := req.Command.Prepare(loader, target.Named(s.Name), c.Options); err != nil {
		return nil, err
	}
	for _, option := range req.Command.Options {
		for _, value := range c.Options[option.Name] {
			if option.Name == command.Data.Name && s.model {
				c.Inputs = append(c.Inputs, Input{Kind: dataInput, Name: value})
			} else if option.Path {
				c.addPath(value)
			}
		}
	}
	return c, s.fill(ctx, loader, c, params)
}

func (s *Study) addKeys(ctx context.Context, loader *target.Loader) error {
	task := progress.Start(ctx, "checking inputs", len(s.Cases))
	defer task.End()
	sums := &checksums{loader: loader}
	return parallel.For(ctx, len(s.Cases), func(i int) (err error) {
		defer task.Add(1)
		c := s.Cases[i]
		for j, input := range c.Inputs {
			if c.Inputs[j].SHA256, err = sums.of(ctx, input); err != nil {
				return err
			}
		}
		c.Key = c.key(s.Command)
		return nil
	})
}

// checkDistinct refuses repeats, which a reader of the table would take for more evidence.
func (s *Study) checkDistinct() error {
	seen := map[string]*Case{}
	for _, c := range s.Cases {
		if first, repeated := seen[c.Key]; repeated {
			return refuse.Input("%q and %q are the same run; list each target and value once", s.describe(first), s.describe(c))
		}
		seen[c.Key] = c
	}
	return nil
}
