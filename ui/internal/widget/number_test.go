package widget

import "testing"

func TestTypedNumbers(t *testing.T) {
	for text, want := range map[string]float64{
		"1.5": 1.5, " 1,5 ": 1.5, "2*(1,5+3)": 9, "-1/4": -0.25, "1e3": 1000, "−2": -2, "010": 10, ".5+1": 1.5,
	} {
		if got, ok := Evaluate(text); !ok || got != want {
			t.Errorf("%q gave %v, %v", text, got, ok)
		}
	}
	for _, text := range []string{"", "abc", "1/0", "nan", "inf", "1e40", "f(1)", "1 2", "5%2"} {
		if got, ok := Evaluate(text); ok {
			t.Errorf("%q gave %v", text, got)
		}
	}
}
