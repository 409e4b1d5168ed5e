for row in exponents:
    if row["gain"] < 1:
        claim(abs(row["lyapunov"] - math.log(row["gain"])) < 0.005, "below 1 the exponent is ln(gain)")
verdicts = dict(zip(gains, exponents["verdict"]))
claim([verdicts[0.9], verdicts[1.1], verdicts[2]] == ["converging", "periodic", "chaotic"], "silence, regular motion, chaos")
claim(all([row["driven by noise"] < row["left alone"] for row in edge]), "input lowers the exponent")
claim(any([row["driven by noise"] < 0 and row["left alone"] > 0.002 for row in edge]), "input moves the edge")
claim(one.verdict == "stochastic", "one neuron does not show the chaos")
