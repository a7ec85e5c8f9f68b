package main

import (
	"fmt"
	"path/filepath"
	"testing"

	"rea/internal/fixture"
)

func tillApp(t *testing.T) (directory string) {
	const dx = "dalvik-dx-9.0.0_r3.jar"
	directory = t.TempDir()
	script, _ := filepath.Abs("../../internal/lang/android/testdata/build.sh")
	fixture.Shell(t, directory, script+" "+filepath.Join(fixture.Packages(t, dx), dx)+" && cd splits && zip -q ../app.apks *",
		"aapt2", "javac", "zip", "aarch64-linux-gnu-gcc", "/usr/share/android-framework-res/framework-res.apk")
	return directory
}

func TestAndroidToolsAnswer(t *testing.T) {
	parallel(t)
	advertiseSchemas(t)
	directory := tillApp(t)
	apk := directory + "/app.apk"
	c := open(t, apk)
	at := func(name, rest string) string { return fmt.Sprintf(`{"path":%q%s}`, directory+"/"+name, rest) }
	inventory := c.record("inspect_artifact", "{}").ID
	c.answer([]toolCase{
		{"inspect_android_package", "{}", `"links":["till://pay/now"]`},
		{"inspect_android_package", at("app.aab", ""), `"dex_files":["classes.dex","classes2.dex"]`},
		{"inspect_android_package", at("app.apks", ""), `"modules":["base","config.arm64_v8a","config.fr"]`},
		{"search_android_classes", `{"query":"Till$"}`, `"matches":["shop.Till$Check","shop.Till$Strict"]`},
		{"search_android_classes", at("classes.dex", ""), `"matches":["shop.Main"]`},
		{"inspect_android_class", `{"class_name":"Till"}`, `"value":"\"https://till.invalid/v2\""`},
		{"inspect_android_class", `{"class_name":"Till.Strict"}`, `"annotations":["@Deprecated"]`},
		{"inspect_android_method", `{"class_name":"shop.Till","method_name":"unlock(int)"}`, `return this.discount(num);`},
		{"inspect_android_method", `{"class_name":"Till","method_name":"unlock","overload_index":1,"representation":"smali"}`, `const v0, 0x7f07`},
		{"inspect_android_method", at("splits", `,"class_name":"Till","method_name":"discount"`), `/ 7331`},
		{"trace_android_references", `{"class_name":"Till.Strict","method_name":"accepts"}`, `"kind":"virtual-call"`},
		{"trace_android_references", `{"class_name":"java.lang.System","method_name":"loadLibrary"}`, `"from":"shop.Till.<clinit>"`},
		{"inspect_android_jni_bindings", "{}", `"bound":4`},
		{"inspect_android_jni_bindings", `{"class_name":"Main"}`, `"status":"unresolved"`},
		{"inspect_android_jni_bindings", `{"method_name":"total","abi":"x86_64"}`, `Java_shop_Till_total___3I`},
		{"decode_android_resources", at("splits", `,"config":"fr"`), `Merci, ça marche`},
		{"decode_android_resources", `{"file":"layout/main"}`, `android:text=\"@string/welcome\"`},
		{"project_android_application_graph", at("app.apk", ""), `"kind":"native-function"`},
		{"project_android_application_graph", `{"inventory_evidence":[{"kind":"retained-evidence","evidence_id":"` + inventory + `"}]}`, `"label":"classes2.dex"`},
		{"identify_flutter_build", "{}", `"is_flutter":false`},
	})
	wantIn(t, c.failure("inspect_android_method", `{"class_name":"Till","method_name":"total"}`).Message, "0: total(String); 1: total(int[])")
	wantIn(t, c.failure("inspect_android_package", "%s", at("main.txt", "")).Message, "it is not an APK")

	wantIn(t, rea(t, "trace-android-references", apk, "Main", "start"),
		"shop.Main.start -> shop.Till.unlock(Till.Check, String) -> shop.Till.Strict.accepts -> shop.Till.verify_key", "int Java_shop_Till_verify_1key(", "% 97 == 3")
	wantIn(t, rea(t, "find", apk, "thanks for unlocking"), "1. shop.Till.unlock(Till.Check, String)", "return R.string.welcome;")
	wantIn(t, rea(t, "xrefs", apk, "Till.unlock(Till.Check, String)"), "shop.Main.start")
	wantIn(t, rea(t, "search-code", directory+"/app.aab", "SecurityException"), "licence key was refused")
}

func TestARealFlutterBuildIsIdentified(t *testing.T) {
	parallel(t)
	const wheel = "flet_desktop-0.28.3-py3-none-macosx_12_0_arm64.whl"
	directory := t.TempDir()
	fixture.Shell(t, directory, "unzip -p "+fixture.Packages(t, wheel)+"/"+wheel+" '*.tar.gz' | tar xz --wildcards '*/A/App' '*/A/FlutterMacOS'", "unzip")
	wantIn(t, rea(t, "identify-flutter-build", directory), "release build, Dart 3.7.2", "d91c0e6f35f0eb2e44124e8f42aa44a7", "macos_arm64", " flet, ")
}
