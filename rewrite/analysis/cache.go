package analysis

// cache computes each key's answer once. The zero value is ready for use.
type cache[K comparable, V any] struct{ answers map[K]V }

// get gives inCycle to a question that leads back to itself, as in a cycle of locals.
func (c *cache[K, V]) get(key K, inCycle V, compute func() V) V {
	answer, known := c.answers[key]
	if !known {
		if c.answers == nil {
			c.answers = map[K]V{}
		}
		c.answers[key] = inCycle
		answer = compute()
		c.answers[key] = answer
	}
	return answer
}
