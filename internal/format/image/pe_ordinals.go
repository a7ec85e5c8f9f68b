package image

import (
	"fmt"
	"strings"
	"sync"
)

// ordinalName names an import that has only a number. Programs take Winsock's and OLE Automation's
// oldest functions that way, since their numbers never change.
func ordinalName(library string, ordinal uint16) string {
	stem, _, _ := strings.Cut(library, ".")
	if name := fixedOrdinals()[strings.ToLower(stem)][ordinal]; name != "" {
		return name
	}
	return fmt.Sprintf("%s_%d", stem, ordinal)
}

// An ordinalRun lists the names of consecutive ordinals.
type ordinalRun struct {
	first uint16
	names string
}

var winsockOrdinals = []ordinalRun{
	{1, "accept bind closesocket connect getpeername getsockname getsockopt htonl htons"},
	{13, "listen ntohl ntohs recv recvfrom select send sendto setsockopt shutdown socket"},
	{51, "gethostbyaddr gethostbyname getprotobyname getprotobynumber getservbyname getservbyport gethostname"},
	{101, `WSAAsyncSelect WSAAsyncGetHostByAddr WSAAsyncGetHostByName WSAAsyncGetProtoByNumber WSAAsyncGetProtoByName
		WSAAsyncGetServByPort WSAAsyncGetServByName WSACancelAsyncRequest WSASetBlockingHook WSAUnhookBlockingHook
		WSAGetLastError WSASetLastError WSACancelBlockingCall WSAIsBlocking WSAStartup WSACleanup`},
	{151, "__WSAFDIsSet"},
}

var automationOrdinals = []ordinalRun{
	{2, `SysAllocString SysReAllocString SysAllocStringLen SysReAllocStringLen SysFreeString SysStringLen
		VariantInit VariantClear VariantCopy VariantCopyInd VariantChangeType`},
	{15, `SafeArrayCreate SafeArrayDestroy SafeArrayGetDim SafeArrayGetElemsize SafeArrayGetUBound SafeArrayGetLBound
		SafeArrayLock SafeArrayUnlock SafeArrayAccessData SafeArrayUnaccessData SafeArrayGetElement SafeArrayPutElement`},
	{149, "SysStringByteLen SysAllocStringByteLen"},
}

var fixedOrdinals = sync.OnceValue(func() map[string]map[uint16]string {
	number := func(runs []ordinalRun, more ...ordinalRun) map[uint16]string {
		names := map[uint16]string{}
		for _, run := range append(more, runs...) {
			for i, name := range strings.Fields(run.names) {
				names[run.first+uint16(i)] = name
			}
		}
		return names
	}
	// The two versions of Winsock differ in three numbers.
	return map[string]map[uint16]string{
		"ws2_32":   number(winsockOrdinals, ordinalRun{10, "ioctlsocket inet_addr inet_ntoa"}),
		"wsock32":  number(winsockOrdinals, ordinalRun{10, "inet_addr inet_ntoa ioctlsocket"}),
		"oleaut32": number(automationOrdinals),
	}
})
