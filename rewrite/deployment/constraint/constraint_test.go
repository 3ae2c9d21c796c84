package constraint

import "testing"

func TestRaise(t *testing.T) {
	for text, want := range map[string]string{
		">= 0.13, < 2.0": ">= 1.9, < 2.0", ">=1.3.7": ">=1.9.0", "> 0.12": ">= 1.9", "~> 1.3": "~> 1.9", "~> 1": ">= 1.9",
		">= 1.0, != 1.2.0": ">= 1.9, != 1.2.0", "< 2.0": "< 2.0", ">= 1.10": ">= 1.10", "latest": "latest",
	} {
		if got := Raise(text, "1.9"); got != want {
			t.Errorf("Raise(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestPinAdmits(t *testing.T) {
	for pin, want := range map[string]bool{
		"1.9.0": true, "v1.12.1": true, "<= 1.9.0": true, "> 1.11, != 1.11.1": true, "~> 1.9.3": true, "latest": true, `latest:^1\.10`: true,
		"1.8.5": false, "< 1.9": false, "~> 1.5.0": false, "~> 0.13": false, ">= 1.0, < 1.9.0": false, `latest:^1\.5`: false,
	} {
		if PinAdmits(pin, "1.9") != want {
			t.Errorf("PinAdmits(%q) = %v", pin, !want)
		}
	}
}

func TestPin(t *testing.T) {
	if got := Pin("\ufeff# pinned by CI\r\n\r\n1.5.7 # old\r\n"); got != "1.5.7" {
		t.Errorf("Pin = %q", got)
	}
}
