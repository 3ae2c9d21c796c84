package module

// remember computes a key's answer once. A question that leads back to itself,
// as in a cycle of locals, gets inCycle for an answer.
func remember[K comparable, V any](answers map[K]V, key K, inCycle V, compute func() V) V {
	answer, known := answers[key]
	if !known {
		answers[key] = inCycle
		answer = compute()
		answers[key] = answer
	}
	return answer
}
