package app

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
)

// uses maps a script to its facts: the operation, API and value of each.
var uses = map[string]string{
	"fetch('/a');fetch(u,{method:'post'});fetch('/c',o)":                                                                "GET fetch /a; POST fetch {}; fetch /c",
	"function f(fetch){fetch('/a')};m.get('key');m.get(a+'/'+b)":                                                        "",
	"const x=new XMLHttpRequest;x.open('PUT','/a');new window.WebSocket('wss://h')":                                     "PUT XMLHttpRequest.open /a; CONNECT WebSocket wss://h",
	"import a from 'axios';a.create({baseURL:'/v1/'}).delete('/a');a({url:'/b'})":                                       "DELETE axios.create.delete /v1/a; GET axios /b",
	"const get=p=>fetch('/v1'+p),user=i=>get('/users/'+i);user(7);get('/b')":                                            "GET fetch /v1/users/7; GET fetch /v1/b",
	"send({url:'/api/a',method:'patch'});client.post(`/api/${b}`)":                                                      "PATCH {url, method} /api/a; POST .post /api/{}",
	"require('express').Router().put('/a',h);r([{path:'/b',component:B}])":                                              "PUT express.Router.put /a; {path, component} /b",
	"self.sessionStorage.removeItem('k');indexedDB.open('d');document.cookie='c='+v":                                    "delete sessionStorage k; open indexedDB d; write document.cookie c={}",
	"new Worker(new URL('./w.js',import.meta.url));navigator.serviceWorker.register('/s.js')":                           "start Worker ./w.js; start navigator.serviceWorker.register /s.js",
	"const{hash}=require('bindings')('crypt');hash()":                                                                   "load bindings crypt; call bindings crypt",
	"const e=require('electron'),on=(c,f)=>e.ipcMain.handle(c,f);on('a',()=>1);window.electron.ipcRenderer.invoke('a')": "handle ipcMain.handle a; invoke ipcRenderer.invoke a",
}

func TestFacts(t *testing.T) {
	for text, want := range uses {
		a, err := Analyze(t.Context(), []File{{Path: "a.js", Data: []byte(text)}})
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, f := range slices.Concat(a.Endpoints, a.Routes, a.Storage, a.Workers, a.Addons, a.IPC) {
			got = append(got, strings.TrimSpace(f.Operation+" "+f.API+" "+f.Value))
		}
		if strings.Join(got, "; ") != want {
			t.Errorf("%s gives %q", text, got)
		}
	}
}

func TestImportsCrossFilesAndChunks(t *testing.T) {
	a, err := Analyze(t.Context(), []File{
		{Path: "https://h/js/a.js", Data: []byte(`import{url}from"./lib";import{other}from"pkg";fetch(url);fetch(other)`)},
		{Path: "https://h/js/lib/index.js", Data: []byte(`export*from"../b.js"`)},
		{Path: "https://h/js/b.js", Data: []byte(`export const url="/one"`)},
		{Path: "https://h/node_modules/pkg/package.json", Data: []byte(`{"main":"m"}`)},
		{Path: "https://h/node_modules/pkg/m.js", Data: []byte(`exports.other="/two"`)},
		{Path: "https://h/js/c1.js", Data: []byte(`(self.c=self.c||[]).push([[1],{4(e,t,n){fetch(n(5).u)}}])`)},
		{Path: "https://h/js/c2.js", Data: []byte(`(self.c=self.c||[]).push([[2],{5(e,t){t.u="/three"}}])`)},
	})
	if err != nil || len(a.Endpoints) != 3 || a.Endpoints[0].Value+a.Endpoints[1].Value+a.Endpoints[2].Value != "/one/two/three" {
		t.Errorf("%v %+v", err, a.Endpoints)
	}
}

func TestAddOnsAreFoundThroughTheirLoaders(t *testing.T) {
	for _, text := range []string{
		`let a;try{a=require("./debug/x.node")}catch{a=require("./build/x.node")}a.hash()`,
		`require("node-gyp-build")(__dirname).hash()`,
		`const{hash}=require("bindings")("x");hash()`,
		`webpackJsonp([0],[(m,e,n)=>{process.dlopen(m,__dirname+n.p+"build/x.node")},(m,e,n)=>{n(0).hash()}])`,
	} {
		a, _ := Analyze(t.Context(), []File{{Path: "a.js", Data: []byte(text)}, {Path: "build/x.node"}})
		if !slices.ContainsFunc(a.Addons, func(f Fact) bool { return f.Target == "build/x.node" && f.Properties["export"] == "hash" }) {
			t.Errorf("%s gives %+v", text, a.Addons)
		}
	}
}

func TestCancellationStopsTheAnalysis(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Analyze(ctx, []File{{Path: "a.js", Data: []byte("a()")}}); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}

func FuzzAnalyze(f *testing.F) {
	for text := range uses {
		f.Add(text)
	}
	f.Add("const{contextBridge:c,BrowserWindow:B}=require('electron');c.exposeInMainWorld('a',{b(){},...d});a.b();new B({webPreferences:{preload:'a.js'}}).loadFile('a.js')")
	f.Fuzz(func(t *testing.T, text string) {
		a, err := Analyze(t.Context(), []File{{Path: "a.js", Data: []byte(text)}})
		if err != nil {
			t.Fatal(err)
		}
		known := map[string]bool{}
		for _, n := range a.Graph.Nodes {
			known[n.ID] = true
		}
		for _, e := range a.Graph.Edges {
			if !known[e.From] || !known[e.To] {
				t.Errorf("an edge of %s leads nowhere", e.Relation)
			}
		}
	})
}
