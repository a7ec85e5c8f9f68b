package mcpserver

import (
	"net/netip"
	"slices"
	"strings"
	"testing"
)

// Only the decision is tested here; nothing is bound.
func TestAReachableAddressNeedsItsNamesListed(t *testing.T) {
	everywhere := netip.IPv4Unspecified()
	if _, err := allowedHosts("0.0.0.0", everywhere, ""); err == nil || !strings.Contains(err.Error(), "other machines") {
		t.Errorf("without names: %v", err)
	}
	if hosts, err := allowedHosts("0.0.0.0", everywhere, "Lab.example"); err != nil || !slices.Equal(hosts, []string{"lab.example"}) {
		t.Errorf("with a name: %v, %v", hosts, err)
	}
}
