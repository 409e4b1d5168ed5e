package wiring

import (
	"math"
	"strings"

	"gonum.org/v1/gonum/floats"
)

// operators returns every operator whose wiring is known. It is a function so
// that the binary does not build the table when it starts.
func operators() map[string]operator {
	table := map[string]operator{
		"Conv": conv, "ConvTranspose": convTranspose, "Gemm": gemm, "MatMul": matMul, "Einsum": einsum,
		"RNN": recurrent(1), "GRU": recurrent(3), "LSTM": recurrent(4),

		"MaxPool": pool, "AveragePool": pool, "LpPool": pool, "Resize": resize, "Upsample": resize,
		"GlobalMaxPool": globalPool, "GlobalAveragePool": globalPool, "GlobalLpPool": globalPool,
		"ArgMax": argument(floats.MaxIdx), "ArgMin": argument(floats.MinIdx), "CumSum": cumSum,

		"Add": addition().apply, "Sum": addition().apply, "Mul": multiplication().apply, "Div": divide, "Mod": modulo,
		"Mean": mean, "Where": where, "Clip": clip, "Cast": cast, "CastLike": castLike,

		"Identity": identity, "Dropout": identity, "Reshape": reshape, "Flatten": flatten,
		"Squeeze": squeeze, "Unsqueeze": unsqueeze, "Transpose": transpose, "Expand": expand, "Tile": tile,
		"Concat": concat, "Split": splitUp, "Slice": slice, "Pad": pad, "Trilu": trilu,
		"DepthToSpace": depthToSpace, "SpaceToDepth": spaceToDepth, "Gather": gather,
		"GatherElements": addressing((*call).elements).gather, "ScatterElements": addressing((*call).elements).scatter,
		"GatherND": addressing((*call).blocksAt).gather, "ScatterND": addressing((*call).blocksAt).scatter,

		"Constant": constant, "ConstantOfShape": constantOfShape, "Shape": shapeOf, "Size": sizeOf, "Range": rangeOf, "If": branch,
		"RandomNormal": noise, "RandomNormalLike": noise, "RandomUniform": noise, "RandomUniformLike": noise,

		"SequenceConstruct": sequenceConstruct, "SequenceAt": sequenceAt, "SplitToSequence": splitToSequence,
		"ConcatFromSequence": concatFromSequence, "ReverseSequence": reverseSequence,

		"QuantizeLinear": quantise, "DequantizeLinear": dequantise, "DynamicQuantizeLinear": quantiseByData,
		"QLinearConv": quantisedConv(3, 4, 5), "ConvInteger": quantisedConv(1, noInput, 3),
		"QLinearMatMul": qLinearMatMul, "MatMulInteger": matMulInteger,
	}
	for name := range strings.FieldsSeq(passedOn) {
		table[name] = passOn(nil)
	}
	for name, fold := range unary() {
		table[name] = passOn(fold)
	}
	for name, fold := range binary() {
		table[name] = arithmetic{fold: fold}.apply
	}
	for name, fold := range reductions() {
		table["Reduce"+name] = reduction(fold)
	}
	return table
}

// passedOn are the activations and normalisations that are not computed on constants.
const passedOn = `Celu Elu Gelu HardSigmoid HardSwish IsInf LeakyRelu Mish PRelu Selu Shrink Softsign Swish ThresholdedRelu
	Softmax LogSoftmax Hardmax LRN LpNormalization MeanVarianceNormalization
	BatchNormalization GroupNormalization InstanceNormalization LayerNormalization RMSNormalization
	com.microsoft.Gelu com.microsoft.BiasGelu com.microsoft.FastGelu com.microsoft.QuickGelu`

func unary() map[string]func(float64) float64 {
	return map[string]func(float64) float64{
		"Abs": math.Abs, "Ceil": math.Ceil, "Floor": math.Floor, "Round": math.RoundToEven,
		"Sqrt": math.Sqrt, "Exp": math.Exp, "Log": math.Log, "Erf": math.Erf,
		"Sin": math.Sin, "Cos": math.Cos, "Tan": math.Tan, "Asin": math.Asin, "Acos": math.Acos, "Atan": math.Atan,
		"Sinh": math.Sinh, "Cosh": math.Cosh, "Tanh": math.Tanh, "Asinh": math.Asinh, "Acosh": math.Acosh, "Atanh": math.Atanh,
		"Neg":        func(x float64) float64 { return -x },
		"Reciprocal": func(x float64) float64 { return 1 / x },
		"Relu":       func(x float64) float64 { return max(x, 0) },
		"Sigmoid":    func(x float64) float64 { return 1 / (1 + math.Exp(-x)) },
		"Softplus":   func(x float64) float64 { return math.Log1p(math.Exp(x)) },
		"Sign":       func(x float64) float64 { return truth(x > 0) - truth(x < 0) },
		"Not":        func(x float64) float64 { return truth(x == 0) },
		"IsNaN":      func(x float64) float64 { return truth(math.IsNaN(x)) },
	}
}

func binary() map[string]func(a, b float64) float64 {
	return map[string]func(a, b float64) float64{
		"Sub": subtract, "Pow": math.Pow, "Min": math.Min, "Max": math.Max,
		"Equal":          func(a, b float64) float64 { return truth(a == b) },
		"Less":           func(a, b float64) float64 { return truth(a < b) },
		"LessOrEqual":    func(a, b float64) float64 { return truth(a <= b) },
		"Greater":        func(a, b float64) float64 { return truth(a > b) },
		"GreaterOrEqual": func(a, b float64) float64 { return truth(a >= b) },
		"And":            func(a, b float64) float64 { return truth(a != 0 && b != 0) },
		"Or":             func(a, b float64) float64 { return truth(a != 0 || b != 0) },
		"Xor":            func(a, b float64) float64 { return truth(a != 0 != (b != 0)) },
	}
}

func reductions() map[string]summary {
	return map[string]summary{
		"Sum": sum, "Prod": floats.Prod, "Min": floats.Min, "Max": floats.Max, "LogSumExp": floats.LogSumExp,
		"Mean":      func(x []float64) float64 { return sum(x) / float64(len(x)) },
		"L1":        func(x []float64) float64 { return floats.Norm(x, 1) },
		"L2":        func(x []float64) float64 { return floats.Norm(x, 2) },
		"SumSquare": func(x []float64) float64 { return floats.Dot(x, x) },
		"LogSum":    func(x []float64) float64 { return math.Log(sum(x)) },
	}
}
