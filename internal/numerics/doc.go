// Package numerics holds the inner loops that the models and the metrics share,
// and all of the project's assembly.
//
// Each assembly routine is generated with avo by a program under _gen, which is
// a module of its own so that users never download avo; `make generate` runs
// them all. A routine is chosen at run time from the CPU's features. It has a
// plain Go twin, which other CPUs and the purego build tag use, and against
// which it is tested.
package numerics
