// Package differential tests the move to terraform_data against the real
// engines. It applies a random module, migrates a copy, and expects the copy
// to plan nothing now, and whatever the original plans later. It also renders
// random templates through the template provider and through their fixes, and
// compares what waits for what once a data source has become a local.
package differential
