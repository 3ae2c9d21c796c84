// Package golden holds the tests that see tfmend whole: the txtar cases in
// testdata, properties, fuzzing, limits and benchmarks. README.md describes the cases.
package golden
