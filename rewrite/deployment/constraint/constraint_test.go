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
		"latest:^1.3": false, "latest:1.3": false, "latest:^0.1": false, "latest:^1.1": true, "latest:^1.20": true, "latest:^1": true,
		"1.5": false, "1.9": true, "1": true, "0.15": false, "prefix:1.8": false, "1.5.x": false, "1.x": true,
		"~1.3": false, "~1": true, "^1.3.0": true, "^0.14": false, ">=1.0 <1.6": false, "system": true,
	} {
		if PinAdmits(pin, "1.9", false) != want {
			t.Errorf("PinAdmits(%q) = %v", pin, !want)
		}
	}
}

func TestProviderAdmits(t *testing.T) {
	for text, want := range map[string]bool{"~> 2": false, ">= 1, ~>2": false, "~> 2.0": false, "~> 3": true, ">= 2": true} {
		if ProviderAdmits(text, "3.2.0") != want {
			t.Errorf("ProviderAdmits(%q) = %v", text, !want)
		}
	}
	if !Admits("~> 0", "1.9") {
		t.Error("in required_version, ~> 0 has no ceiling")
	}
}

func TestIsClear(t *testing.T) {
	for pin, want := range map[string]bool{
		"1.5.7": true, "v1.10.0-rc1": true, ">= 1.0, < 2": true, "1.x": true, "latest": true, `latest:^1\.5`: true, "prefix:1.8": true,
		`latest:^1\.5\.[0-9]\+$`: false, "min:^1.5": false, "{{vars.tf}}": false, "ref:main": false, "path:/opt/tf": false,
	} {
		if IsClear(pin) != want {
			t.Errorf("IsClear(%q) = %v", pin, !want)
		}
	}
}
