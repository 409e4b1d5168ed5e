claim(len(r.figures) == 6, "there are six figures")
differing = [row["model"] for row in r["Table 3"] if row["differs in"]]
claim(differing == ["DBN 944-100-40", "LeNet5", "KIII 20", "KIII 50"], "Table 3 agrees, but for three slips and LeNet-5")
for row in r["Table 4"]:
    if row["signal"].startswith(("BP", "LeNet5")):
        claim(row["least"] > 0.9, "the PLV is near 1 in BP and LeNet-5")
    if row["signal"].startswith("KIII") and row["pair"] == "1(1)–2(1)":
        claim(row["most"] < 0.6, "the PLV is low between the kinds of mitral cell")

def exponent(signal):
    return sum([row["computed"] for row in r["Table 5"] if row["signal"] == signal]) / 3

driven = abs(exponent("KIII, stimulus on"))
claim(exponent("KIII, at rest") > 3 * driven and exponent("KIII, after it") > driven, "a stimulus lowers the exponents")
claim(all([abs(x) < 1 for x in r["Table 5"]["computed"] if x != None]), "nothing comes near -334")
claim(len(r["Audit"]) > 0, "there is an audit")
