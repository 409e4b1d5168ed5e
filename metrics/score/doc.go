// Package score gives the bionic degree: one figure from 0 to 1 for how near a
// network lies to real nervous systems.
//
// [Measure] reads the [Indices] of a graph and of traces. [References] hold the
// same readings of connectomes and healthy recordings, whose range is an index's
// biological [Band]. Then
//
//	nearness = 1 inside the band, and falls on both sides ([Index.Nearness]),
//	a part   = the geometric mean of its indices' nearness,
//	degree   = the mean of the parts that could be measured ([References.Score]).
//
// Degrees that cover different parts do not compare; [Standings] do.
package score
