package chaos_test

import (
	"context"
	"fmt"
	"log"
	"math/rand/v2"

	"bionic/metrics/chaos"
	"bionic/metrics/chaos/systems"
	"bionic/metrics/signal"
)

func ExampleAnalyse() {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, x := range [][]float64{systems.Logistic(4).Series(1000, rng), signal.WhiteNoise(1000, rng)} {
		a, err := chaos.Analyse(context.Background(), x, chaos.DefaultOptions())
		if err != nil {
			log.Fatal(err)
		}
		if a.Exponent.Undefined == nil {
			fmt.Printf("%s, %.1f nats a sample\n", a.Verdict, a.Exponent.Number)
		} else {
			fmt.Println(a.Verdict)
		}
	}
	// Output:
	// chaotic, 0.7 nats a sample
	// stochastic
}

func ExampleBenettin() {
	system := systems.Henon().System(rand.New(rand.NewPCG(1, 2)))
	s, err := chaos.Benettin(context.Background(), system, chaos.Run{Exponents: 2})
	if err != nil {
		log.Fatal(err)
	}
	dimension, _ := chaos.KaplanYorke(s.Exponents)
	fmt.Printf("%s: exponents %.2f and %.2f, dimension %.2f\n", s.Verdict, s.Exponents[0].Value, s.Exponents[1].Value, dimension)
	// Output: chaotic: exponents 0.42 and -1.62, dimension 1.26
}

func ExampleSeries_Rosenstein() {
	s, err := chaos.NewSeries(systems.Logistic(4).Series(2000, rand.New(rand.NewPCG(1, 2))))
	if err != nil {
		log.Fatal(err)
	}
	curve, err := s.Rosenstein(context.Background(), chaos.Embedding{Dim: 2, Delay: 1, Theiler: 4}, 10)
	if err != nil {
		log.Fatal(err)
	}
	fit, _ := curve.Fit(chaos.Range{From: 0, To: 5})
	fmt.Printf("%.1f nats a sample\n", fit.Slope)
	// Output: 0.7 nats a sample
}
