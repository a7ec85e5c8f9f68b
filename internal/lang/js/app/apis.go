package app

import (
	"slices"
	"strings"

	"rea/internal/lang/appgraph"
	"rea/internal/lang/js/script"
	"rea/internal/lang/js/syntax"
)

func oneOf(text string, choices ...string) bool { return slices.Contains(choices, text) }

func isClient(library string) bool {
	return oneOf(library, "axios", "got", "ky", "superagent", "node-fetch", "cross-fetch", "undici", "request", "needle")
}

func isServer(library string) bool {
	return oneOf(library, "express", "fastify", "koa-router", "@koa/router", "hono", "restify", "polka")
}

func isKnownLibrary(name string) bool {
	return isClient(name) || isServer(name) ||
		oneOf(name, "electron", "@electron/remote", "bindings", "node-gyp-build", "electron-store", "keytar", "ws", "socket.io-client", "path", "url", "util", "fs", "fs-extra")
}

func isVerb(method string) bool {
	return oneOf(method, "get", "post", "put", "patch", "delete", "head", "options")
}

func looksLikeURL(text string) bool {
	text = strings.TrimPrefix(text, script.Unknown)
	isPath := len(text) > 2 && text[0] == '/' && text[1] >= 'a' && text[1] <= 'z'
	return !strings.ContainsAny(text, " \n") && (isPath || strings.HasPrefix(text, "http://") || strings.HasPrefix(text, "https://"))
}

// network recognises requests, and the routes of a server.
func (v *survey) network(c site) bool {
	first, second, path, library := c.Child(1), c.Child(2), c.callee.Path, c.callee.Package
	u := use{subject: endpoint, node: c.Node, api: strings.ReplaceAll(path, "()", ""), key: first}
	switch {
	case !first.Exists():
		return false
	case oneOf(path, "WebSocket", "ws", "ws.WebSocket", "EventSource", "socket.io-client", "socket.io-client.io"):
		u.operation = "CONNECT"
	case path == "navigator.sendBeacon":
		u.operation = "POST"
	case c.method == "open" && second.Exists() && (path == "XMLHttpRequest().open" || first.Kind() == syntax.String && isVerb(strings.ToLower(first.Value()))):
		if u.api, u.key = "XMLHttpRequest.open", second; path != "XMLHttpRequest().open" {
			u.basis = appgraph.Inferred
		}
		if method, exact := v.Constant(first); exact {
			u.operation = strings.ToUpper(method)
		}
	case oneOf(path, "fetch", "electron.net.fetch", "electron.net.request", "http.request", "https.request", "http.get", "https.get", "$.ajax", "jQuery.ajax", "$.getJSON") ||
		isClient(library) && (oneOf(c.method, "request", "fetch") || strings.TrimSuffix(path, ".create()") == library):
		if u.prefix, u.options = v.baseURL(c), second; !second.Exists() || second.Kind() == syntax.Function {
			u.options = first
		}
	case isVerb(c.method) || c.method == "all" && isServer(library):
		return v.verb(c, u)
	default:
		return false
	}
	v.add(u)
	return true
}

// verb tells app.get("/users", handler) from client.get("/users"), and both from map.get(key).
func (v *survey) verb(c site, u use) bool {
	text, _ := v.Constant(u.key)
	last, library := c.Last(), c.callee.Package
	if u.operation = strings.ToUpper(c.method); !isClient(library) && !isServer(library) {
		u.api, u.basis = "."+c.method, appgraph.Inferred
	}
	switch {
	case isClient(library):
		u.prefix = v.baseURL(c)
	case isServer(library) && last != u.key,
		strings.HasPrefix(text, "/") && v.Value(last).Node.Kind() == syntax.Function && !oneOf(c.holder, "$", "jQuery"):
		u.subject, u.handler = route, last
	case !looksLikeURL(text):
		return false
	}
	v.add(u)
	return true
}

// baseURL returns what a client that was made with create puts before each path.
func (v *survey) baseURL(c site) string {
	if !strings.Contains(c.callee.Path, ".create()") {
		return ""
	}
	base := c.callee.Script.Value(c.callee.Node.Child(1)).Member("baseURL")
	if base.Script == nil {
		return ""
	}
	text, _ := base.Script.Constant(base.Node)
	return strings.TrimSuffix(text, "/")
}

// methodOf returns the method that a request's options ask for, or "".
func methodOf(options script.Value, through script.Calls) string {
	for _, key := range []string{"method", "type"} {
		if method := options.Member(key); method.Script != nil {
			if text, exact := through.Constant(method.Script, method.Node); exact {
				return strings.ToUpper(text)
			}
			return ""
		}
	}
	if options.Node.Kind() == syntax.Object {
		for property := range options.Node.Children(0) {
			if property.Kind() == syntax.Spread {
				return ""
			}
		}
	} else if text, _ := through.Constant(options.Script, options.Node); text == script.Unknown {
		return ""
	}
	return "GET"
}

// property recognises a route in a router's table, and a request that is described by an object.
func (v *survey) property(n syntax.Node) {
	const mostKeys = 32
	isPath, object := n.Named("path"), n.Parent()
	if !isPath && !n.Named("url") || object.Kind() != syntax.Object || object.Has(syntax.Pattern) || object.Child(mostKeys).Exists() {
		return
	}
	text, exact := v.Constant(n.Child(1))
	if !isPath && looksLikeURL(text) && object.Field("method").Exists() && object.Parent().Kind() == syntax.Call {
		if callee := v.Callee(object.Parent()); !isClient(callee.Package) && !strings.HasSuffix(callee.Path, ".ajax") {
			v.add(use{subject: endpoint, node: object, api: "{url, method}", key: n.Child(1), options: object, basis: appgraph.Inferred})
		}
	}
	for _, key := range []string{"component", "Component", "element", "handler", "loadChildren", "loadComponent", "lazy", "redirect", "redirectTo"} {
		if isPath && exact && object.Field(key).Exists() {
			v.add(use{subject: route, node: object, api: "{path, " + key + "}", key: n.Child(1), handler: object.Field(key), basis: appgraph.Inferred})
			return
		}
	}
}

func (v *survey) stores(c site) bool {
	path := c.callee.Path
	u := use{subject: storage, node: c.Node, key: c.Child(1)}
	switch {
	case oneOf(c.holder, "localStorage", "sessionStorage") && strings.HasSuffix(c.method, "Item"):
		u.api = c.holder
	case oneOf(path, "indexedDB.open", "caches.open"):
		u.api = c.holder
	case strings.HasPrefix(path, "chrome.storage.") || c.callee.Package == "keytar" || strings.HasPrefix(path, "electron-store()."):
		u.api, _ = cutLast(strings.ReplaceAll(path, "()", ""))
	case oneOf(c.callee.Package, "fs", "fs/promises", "fs-extra") && oneOf(strings.TrimSuffix(c.method, "Sync"), "writeFile", "appendFile", "createWriteStream", "writeJson"):
		u.api, u.operation = "file", "write"
	default:
		return false
	}
	for _, verb := range [][2]string{{"get", "read"}, {"has", "read"}, {"find", "read"}, {"set", "write"}, {"remove", "delete"}, {"delete", "delete"}, {"open", "open"}} {
		if strings.HasPrefix(c.method, verb[0]) {
			u.operation = verb[1]
		}
	}
	if u.operation != "" {
		v.add(u)
	}
	return true
}

func (v *survey) spawns(c site) bool {
	if !oneOf(c.callee.Path, "Worker", "SharedWorker", "worker_threads.Worker", "navigator.serviceWorker.register", "child_process.fork", "electron.utilityProcess.fork") {
		return false
	}
	v.add(use{subject: worker, node: c.Node, api: strings.TrimPrefix(c.callee.Path, "electron."), operation: "start", key: c.Child(1)})
	return true
}

func isAddon(specifier string) bool { return strings.HasSuffix(specifier, ".node") }

// native recognises the loading of an add-on, and calls of its exports.
func (v *survey) native(c site) bool {
	library := c.callee.Package
	u := use{subject: addon, node: c.Node, api: library, operation: "call", keyScript: c.callee.Script}
	rest := strings.TrimPrefix(c.callee.Path, library)
	switch {
	case isAddon(library):
		u.api, u.prefix = "require", library
	case c.callee.Path == "process.dlopen":
		u.api, u.operation, u.key, u.keyScript = "process.dlopen", "load", c.Child(2), nil
	case library != "bindings" && library != "node-gyp-build":
		return false
	case rest == "":
		u.operation, u.key, u.keyScript = "load", c.Child(1), nil
	case strings.Count(rest, "()") == 1:
		u.key = c.callee.Node.Child(1)
	default:
		u.prefix = script.Unknown
	}
	if u.operation == "call" {
		u.export = c.method
	}
	v.add(u)
	return true
}
