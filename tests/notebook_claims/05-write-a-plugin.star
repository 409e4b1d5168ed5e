uncoupled, weak, strong = results[0], results[1], results[-1]
claim(weak["mean_plv"] < 0.2, "weakly coupled, the maps go their own ways")
claim(strong["synchrony"] == "synchronous" and strong["mean_plv"] > 0.99, "strongly coupled, they fall into step")
claim(all([abs(row["lyapunov"] - math.log(2)) < 0.02 for row in [uncoupled, strong]]), "both ends have the exponent ln 2")
