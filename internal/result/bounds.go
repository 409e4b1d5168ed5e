package result

import "math"

// Bounds returns the least and the most that the measure can be by its
// definition. They are infinite where nothing is known.
func (m Measure) Bounds() (least, most float64) {
	least, most = math.Inf(-1), math.Inf(1)
	switch m.Name {
	case "bionic_degree", "structure", "synchrony", "dynamics", "accuracy", "accuracy_without_learning", "accuracy_from_inputs",
		"density", "reachable_share", "component_share", "moved_share", "significant_share", "phi", "transitivity",
		"clustering", "component_clustering", "random_clustering", "lattice_clustering",
		"mean_plv", "mean_ciplv", "mean_pli", "mean_wpli", "lowest_plv", "highest_plv", "kuramoto_order", "metastability",
		"phase_locking", "locking_spread", "fit_r_squared", "permutation_entropy":
		least, most = 0, 1
	case "assortativity", "modularity", "excess_plv", "mean_ppc", "zero_one":
		least, most = -1, 1
	case "nodes", "edges", "mean_degree", "modules", "gamma", "lambda", "sigma", "global_efficiency", "local_efficiency",
		"path_length", "component_path_length", "random_path_length", "lattice_path_length", "band_low", "band_high",
		"mean_period", "kaplan_yorke", "correlation_dimension", "prediction_error", "prediction_ratio",
		"events", "avalanches", "timescale":
		least = 0
	}
	// A plugin may give one of these names to something else, such as a percentage.
	if m.Value < least || m.Value > most {
		return math.Inf(-1), math.Inf(1)
	}
	return least, most
}
