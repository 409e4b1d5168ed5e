// Package metrics holds the three things that every measure starts from: a
// [Graph], a set of [Traces] and a runnable [System]. A model, a connectome
// file and an EEG recording all become these.
//
// The measures are pure functions in the subpackages, one a family:
//
//   - structure: paths, clustering, null graphs and small-world indices
//   - synchrony: phase locking and its surrogate tests
//   - chaos: embeddings and Lyapunov exponents
//   - criticality: branching ratio, avalanches and scaling
//   - signal: the filters, spectra and surrogates that the others share
//
// They never change their input. The same seed gives the same bytes on any
// number of cores. A measure that has no value returns an [Undefined] error
// that says why; it never returns NaN or a silent 0.
package metrics
