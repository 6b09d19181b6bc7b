package filetest

import (
	"iter"
	"regexp"
)

// Extremes gives text with each number in turn exchanged for each of some awkward ones. A fuzzer
// that changes bytes seldom comes upon these.
func Extremes(text string, further ...string) iter.Seq[string] {
	awkward := append([]string{
		"-1", "0", "7", "2147483648", "9223372036854775807", "-9223372036854775808", "1e38", "null",
	}, further...)
	return func(yield func(string) bool) {
		for _, at := range regexp.MustCompile(`-?\b\d[\d.]*\b`).FindAllStringIndex(text, -1) {
			for _, number := range awkward {
				if !yield(text[:at[0]] + number + text[at[1]:]) {
					return
				}
			}
		}
	}
}
