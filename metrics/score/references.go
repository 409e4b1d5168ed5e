package score

import (
	_ "embed" // for the built-in table
	"encoding/json"
	"slices"

	"bionic/internal/refuse"
)

// Format is the version of a reference table's JSON form, and of the indices in it.
const Format = 1

// References are the indices of real nervous systems.
type References struct {
	Format  int         `json:"format"`
	Entries []Reference `json:"entries"`
}

// Reference is one connectome or recording.
type Reference struct {
	Name string `json:"name"`
	// Group is its species or person. A group's entries are left out together.
	Group    string `json:"group"`
	Citation string `json:"citation,omitempty"`
	SHA256   string `json:"sha256,omitempty"`
	// Values is keyed by the name of the index.
	Values map[string]float64 `json:"values"`
}

//go:embed references.json
var builtin []byte

// Builtin returns the table that `bionic references` computes from references.csv.
func Builtin() *References {
	r, err := ParseReferences(builtin)
	if err != nil {
		panic(err)
	}
	return r
}

// ParseReferences reads and checks a table's JSON form.
func ParseReferences(text []byte) (*References, error) {
	r := new(References)
	if err := json.Unmarshal(text, r); err != nil {
		return nil, refuse.Input("it is not a reference table: %w", err)
	}
	if r.Format != Format {
		return nil, refuse.Input("its format is %d, and this version reads %d", r.Format, Format)
	}
	if len(r.Entries) == 0 {
		return nil, refuse.Input("it has no entries")
	}
	for _, entry := range r.Entries {
		if err := entry.check(); err != nil {
			return nil, err
		}
	}
	return r, nil
}

func (e Reference) check() error {
	known := 0
	for _, x := range Indices {
		if value, has := e.Values[x.Name]; has {
			if known++; max(value, -value) > 1e6 {
				return refuse.Input("%s has %s = %g, which no network has", e.Name, x.Name, value)
			}
		}
	}
	if known < len(e.Values) || known == 0 {
		return refuse.Input("the values of %q must be one or more of the indices, such as %s", e.Name, Clustering)
	}
	return nil
}

// Groups returns the groups, in order of their first entries.
func (r *References) Groups() (groups []string) {
	for _, entry := range r.Entries {
		if !slices.Contains(groups, entry.Group) {
			groups = append(groups, entry.Group)
		}
	}
	return groups
}

// Without returns the table less one group.
func (r *References) Without(group string) *References {
	return &References{r.Format, slices.DeleteFunc(slices.Clone(r.Entries), func(e Reference) bool { return e.Group == group })}
}

// Bands returns the range of each index that some entry has, by name.
func (r *References) Bands() map[string]Band {
	bands := map[string]Band{}
	for _, entry := range r.Entries {
		for name, value := range entry.Values {
			band, seen := bands[name]
			if !seen {
				band = Band{value, value}
			}
			bands[name] = Band{min(band.Low, value), max(band.High, value)}
		}
	}
	return bands
}
