package signal_test

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"

	"bionic/metrics/signal"
)

func ExampleAnalytic() {
	fmt.Printf("%.1f\n", signal.Analytic([]float64{1, 2, 3, 4}))
	// Output: [(1.0+1.0i) (2.0-1.0i) (3.0-1.0i) (4.0+1.0i)]
}

// A weak 10 Hz rhythm is picked out from beside a strong one at 50 Hz.
func ExampleBandPass() {
	const rate = 250
	x := make([]float64, 10*rate)
	for i := range x {
		t := 2 * math.Pi * float64(i) / rate
		x[i] = math.Sin(10*t) + 5*math.Sin(50*t)
	}
	alpha, _ := signal.NewBandPass(8, 13, rate)
	for _, y := range [][]float64{x, alpha.Apply(x)} {
		s := signal.Welch(y, rate, 2*rate)
		fmt.Println(s.Frequencies[floats.MaxIdx(s.Power)], "Hz")
	}
	// Output:
	// 50 Hz
	// 10 Hz
}
