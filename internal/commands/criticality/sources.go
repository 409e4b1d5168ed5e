package criticality

import "bionic/internal/result"

// The works that the methods paragraph cites.
var (
	bandt2002 = result.Source{
		Authors: "Bandt, C. and Pompe, B.",
		Title:   "Permutation entropy: a natural complexity measure for time series",
		Journal: "Physical Review Letters", Year: 2002, Volume: "88", Pages: "174102",
	}
	beggs2003 = result.Source{
		Authors: "Beggs, J. M. and Plenz, D.",
		Title:   "Neuronal avalanches in neocortical circuits",
		Journal: "Journal of Neuroscience", Year: 2003, Volume: "23", Pages: "11167-11177",
	}
	clauset2009 = result.Source{
		Authors: "Clauset, A. and Shalizi, C. R. and Newman, M. E. J.",
		Title:   "Power-law distributions in empirical data",
		Journal: "SIAM Review", Year: 2009, Volume: "51", Pages: "661-703",
	}
	peng1994 = result.Source{
		Authors: "Peng, C.-K. and Buldyrev, S. V. and Havlin, S. and Simons, M. and Stanley, H. E. and Goldberger, A. L.",
		Title:   "Mosaic organization of DNA nucleotides",
		Journal: "Physical Review E", Year: 1994, Volume: "49", Pages: "1685-1689",
	}
	welch1967 = result.Source{
		Authors: "Welch, P. D.",
		Title:   "The use of fast Fourier transform for the estimation of power spectra: a method based on time averaging over short, modified periodograms",
		Journal: "IEEE Transactions on Audio and Electroacoustics", Year: 1967, Volume: "15", Pages: "70-73",
	}
	wilting2018 = result.Source{
		Authors: "Wilting, J. and Priesemann, V.",
		Title:   "Inferring collective dynamical states from widely unobserved systems",
		Journal: "Nature Communications", Year: 2018, Volume: "9", Pages: "2325",
	}
)
