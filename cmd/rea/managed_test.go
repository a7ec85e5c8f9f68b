package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"rea/internal/fixture"
)

const newtonsoft = "/usr/lib/cli/Newtonsoft.Json-5.0/Newtonsoft.Json.dll"

// tillAssemblies builds two versions of an assembly, and beside them the library that they import.
func tillAssemblies(t *testing.T) (directory string) {
	directory = t.TempDir()
	source, _ := filepath.Abs("../../internal/lang/dotnet/testdata/Shop.cs")
	fixture.Shell(t, directory, `
mcs -warn:0 -target:library -out:Shop.dll -resource:`+source+`,notes.txt `+source+`
mcs -warn:0 -target:library -out:Next.dll -d:NEXT `+source+`
echo 'int till_checksum(int n) { return n * 31 + 7331; }' | gcc -O1 -shared -fPIC -o libtill.so -xc -`, "mcs", "gcc")
	return directory
}

func TestManagedToolsAnswer(t *testing.T) {
	parallel(t)
	advertiseSchemas(t)
	directory := tillAssemblies(t)
	path, c := fmt.Sprintf(`"path":%q`, directory+"/Shop.dll"), connect(t, nil)
	kept := func(name, arguments string, args ...any) string {
		return fmt.Sprintf(`{"kind":"retained-evidence","evidence_id":%q}`, c.record(name, arguments, args...).ID)
	}
	next := kept("inspect_managed_members", `{"path":%q}`, directory+"/Next.dll")
	members, boundaries := kept("inspect_managed_members", "{%s}", path), kept("inspect_managed_native_boundaries", "{}")
	layout := kept("inspect_binary_layout", `{"path":%q}`, directory+"/libtill.so")
	verify, pair := `{"managed_boundaries":`+boundaries+`,"native_observations":[`+layout+`]}`, `{"left":`+members+`,"right":`+next+`}`
	text := `{"static_members":` + members + `,"decompiler":{"name":"other"},"methods":[{"token":"0x06000001",%s"reconstruction":{"text":"x"}}]}`
	c.answer([]toolCase{
		{"inspect_managed_artifact", "{" + path + "}", `"implementation":"cil","managed_architecture":"anycpu","runtime_family":"dotnet-framework"`},
		{"inspect_managed_artifact", "{}", `"name":"notes.txt"`},
		{"inspect_managed_members", `{"type_names":["Basket"]}`, `"attributes":["[Obsolete(\"use the web shop\", false)]"]`},
		{"inspect_managed_members", `{"type_names":["Basket"]}`, `"value":"the basket is full"`},
		{"inspect_managed_members", `{"type_names":["Receipt"],"include":"declarations"}`, `public Dictionary<T, U> Lines`},
		{"inspect_analysis_view", `{"source":` + members + `,"view":{"kind":"managed-members","collection":"methods","offset":1,"limit":1}}`, `"next_offset":2`},
		{"inspect_managed_native_boundaries", "{}", `"char_set":"unicode"`},
		{"inspect_managed_method", `{"method":"Till.Checksum"}`, `* 31 + 7331`},
		{"inspect_managed_method", `{"method":"Basket.Add(T)","representation":"il"}`, `ldstr      \"the basket is full\"`},
		{"verify_managed_native_boundaries", verify, `"summary":{"contradicted":1,"inferred":0,"unresolved":1,"verified":1}`},
		{"compare_managed_members", pair, `"summary":{"added":1,"changed":2,"removed":0,`},
		{"compare_managed_members", pair, `"dimensions":["name"]`},
		{"import_managed_reconstruction", fmt.Sprintf(text, ""), `"imported_methods":1`},
		{"project_managed_application_graph", `{"managed_members":` + members + `,"managed_native_boundaries":` + boundaries + `}`, `"managed-pinvoke-import":3`},
		{"project_managed_application_graph", "{" + path + "}", `"relation":"calls"`},
	})
	wantIn(t, c.failure("import_managed_reconstruction", text, `"normalized_il_sha256":"00",`).Message, "not that of this build")
	wantIn(t, c.failure("project_managed_application_graph", `{"managed_members":%s,"managed_native_boundaries":%s}`, next, boundaries).Message, "different files")
	wantIn(t, c.failure("inspect_managed_members", `{"path":%q}`, directory+"/libtill.so").Message, "not a .NET assembly")
	wantIn(t, rea(t, "compare-managed-members", directory+"/Shop.dll", directory+"/Next.dll"), "Fee(int cents, int days)", "was Shop.Till.Charge")

	// Without the IL-only flag it counts as mixed-mode, and without its metadata as malformed.
	data := fixture.Read(t, directory+"/Shop.dll")
	header := result[struct {
		PE struct {
			CLI struct {
				Offset int `json:"header_offset"`
			} `json:"cli"`
		} `json:"pe"`
	}](c, "inspect_managed_artifact", "{%s}", path).PE.CLI.Offset
	data[header+16] = 0
	wantIn(t, rea(t, "inspect-managed-artifact", fixture.Write(t, "mixed.dll", string(data))), "mixed-clr-native", "cpp-cli-mixed")
	root := strings.Index(string(data), "BSJB")
	if data[root] = 0; os.WriteFile(directory+"/Shop.dll", data, 0o600) != nil {
		t.Fatal("cannot damage the assembly")
	}
	wantIn(t, rea(t, "inspect-managed-artifact", directory+"/Shop.dll", "--json"), `"status":"malformed"`, fmt.Sprintf(`"offset":%d`, root))
}

func TestAnAssemblyIsSearchedLikeNativeCode(t *testing.T) {
	parallel(t)
	path := fixture.Need(t, newtonsoft)
	wantIn(t, rea(t, "find", path, "Bad JSON escape sequence"), "1. Newtonsoft.Json.JsonTextReader.ReadStringIntoBuffer", `throw JsonReaderException.Create(this, "Bad JSON escape`)
	wantIn(t, execute(t, "", "decompile", path, "JsonConvert.SerializeObject").stderr, "SerializeObject(object, Formatting)")
	wantIn(t, rea(t, "decompile", path, "JsonConvert.SerializeObject(object)"), "return SerializeObject(value, null, null);")
	wantIn(t, rea(t, "xrefs", path, "SerializeObjectInternal"), "JsonConvert.SerializeObject(object, Type, JsonSerializerSettings)")
}
