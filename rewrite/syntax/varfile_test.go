package syntax

import "testing"

func TestAssigned(t *testing.T) {
	for _, c := range []struct{ path, src, want string }{
		{"a.tfvars", byteOrderMark + "c = { a = 1 }\na = 2\n", "a"},
		{"a.tfvars.json", `{"c": {"a": 1}, "a": "${"}`, `"a"`},
	} {
		f := &File{Path: c.path, Src: []byte(c.src)}
		if names, _ := f.Assigned(); len(names) != 2 || f.Text(names["a"]) != c.want || names["a"].Start.Byte < names["c"].End.Byte+len("{ a = 1 }") {
			t.Errorf("%s: got %v", c.path, names)
		}
	}
	for path, src := range map[string]string{"a.tfvars": "a = = 1", "a.tfvars.json": "[1]"} {
		if _, isValid := (&File{Path: path, Src: []byte(src)}).Assigned(); isValid {
			t.Errorf("%s passes as a variable file", src)
		}
	}
}
