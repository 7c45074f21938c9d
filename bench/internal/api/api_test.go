package api

import "testing"

func TestEveryOperationDoesItsWork(t *testing.T) {
	for _, op := range append(changes, reads...) {
		for _, via := range []via{direct, onWire} {
			l, err := newLot(2*bays, via)
			if err == nil {
				_, err = op.measure(l)
			}
			if err != nil {
				t.Errorf("%s, %s: %v", op.name, via, err)
			}
		}
	}
}

func TestAChangeThatTellsNobodyFails(t *testing.T) {
	l, err := newLot(bays, onWire)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := (operation{do: func(*lot, *bay) error { return nil }}).measure(l); err == nil {
		t.Error("it passed")
	}
}
