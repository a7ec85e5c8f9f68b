// Bundles index.js in the current directory with each bundler, which NODE_PATH must lead to.
const fs = require("fs");
const path = require("path");
const { promisify } = require("util");
const { transformSync } = require("esbuild");

const entry = path.resolve("index.js");
const write = (name, code) => fs.writeFileSync(`out/${name}.js`, transformSync(code, { minify: true }).code);

async function main() {
  fs.mkdirSync("out");
  for (const [name, pack] of [["webpack", require("webpack")], ["rspack", require("@rspack/core").rspack]]) {
    await promisify(pack)({ mode: "production", entry, output: { path: path.resolve("out"), filename: name + ".js", library: "shop" } });
  }
  const browserify = require("browserify")(entry);
  write("browserify", String(await promisify(browserify.bundle.bind(browserify))()));
  const rollup = await require("rollup").rollup({ input: entry, plugins: [require("@rollup/plugin-commonjs")()] });
  write("rollup", (await rollup.generate({ format: "iife", name: "shop", exports: "named" })).output[0].code);
  fs.writeFileSync("package.json", "{}");
  const metro = require("metro");
  const config = await metro.loadConfig({}, {
    watchFolders: [process.cwd(), process.env.NODE_PATH],
    resolver: { useWatchman: false, nodeModulesPaths: [process.env.NODE_PATH] },
    reporter: { update() {} },
    maxWorkers: 1,
  });
  await metro.runBuild(config, { entry: "index.js", minify: true, out: "out/metro.js" });
}

main();
