claim(synchrony(kiii).mean_plv > 0.99 and chaos(kiii).verdict == "chaotic", "the mitral cells move as one, in chaos")
claim(smallworld(graph(ring + shortcuts)).verdict == "small-world", "a ring with shortcuts is a small world")
claim(abs(chaos(traces(xs)).lyapunov - math.log(2)) < 0.02, "the logistic map has the exponent ln 2")
