package sdk_test

import (
	"math"
	"reflect"
	"testing"

	"pgregory.net/rapid"

	"bionic/sdk"
)

func TestBadValuesSayWhatIsAllowed(t *testing.T) {
	for _, c := range []struct {
		param         sdk.Param
		text, allowed string
	}{
		{sdk.Param{Default: 1, Min: 3, Max: 9}, "2", "a whole number from 3 to 9"},
		{sdk.Param{Default: 1}, "2.5", "a whole number"},
		{sdk.Param{Default: 1.0, Max: math.Inf(1)}, "Inf", "a number of at least 0"},
		{sdk.Param{Default: 1.0}, "NaN", "a number"},
		{sdk.Param{Default: true}, "maybe", "true or false"},
		{sdk.Param{Default: "a", Choices: []string{"a", "b"}}, "c", "one of a, b"},
		{sdk.Param{Default: []int{1}, Min: 1, Max: 99}, "7-0", "whole numbers joined by dashes, each from 1 to 99"},
	} {
		c.param.Name = "p"
		if _, err := c.param.Parse(c.text); err == nil || err.Error() != `p is "`+c.text+`"; allowed: `+c.allowed {
			t.Errorf("%q gave %v, want allowed: %s", c.text, err, c.allowed)
		}
	}
}

func TestValuesSurviveTheirText(t *testing.T) {
	values := rapid.OneOf(
		rapid.Int().AsAny(), rapid.Float64().AsAny(), rapid.Bool().AsAny(),
		rapid.SliceOfN(rapid.IntMin(0), 1, 5).AsAny(),
	)
	rapid.Check(t, func(t *rapid.T) {
		value := values.Draw(t, "value")
		if back, err := (sdk.Param{Default: value}).Parse(sdk.Format(value)); err != nil || !reflect.DeepEqual(back, value) {
			t.Fatalf("came back as %v, %v", back, err)
		}
	})
}

func FuzzSelect(f *testing.F) {
	for _, seed := range []string{"a", "b:2", "b:1-3", "b:3-1", "b:-", "c", "a:99999999999999999999"} {
		f.Add(seed)
	}
	layers := []sdk.Layer{{Name: "a", Size: 2}, {Name: "b", Size: 3}}
	f.Fuzz(func(t *testing.T, entry string) {
		neurons, err := (&sdk.Request{Record: []string{entry}}).Select(layers)
		if (err == nil) == (len(neurons) == 0) {
			t.Fatalf("got %v and %v", neurons, err)
		}
		for _, neuron := range neurons {
			if neuron.Index < 0 || neuron.Index >= layers[neuron.Layer].Size {
				t.Fatalf("%v is outside its layer", neuron)
			}
		}
	})
}
