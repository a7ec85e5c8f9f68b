// Usage: investigate.cjs SERVER start|resume TARGET BUNDLE, where SERVER is a program or a URL.
// Both phases print the session's records and unknowns, which must come out the same.
const assert = require("node:assert");
const { Client, StreamableHTTPClientTransport } = require("@modelcontextprotocol/client");
const { StdioClientTransport } = require("@modelcontextprotocol/client/stdio");

async function main([server, phase, path, bundle]) {
  const client = new Client({ name: "test", version: "1" });
  await client.connect(
    server.startsWith("http:")
      ? new StreamableHTTPClientTransport(new URL(server))
      : new StdioClientTransport({ command: server, args: ["mcp"], env: process.env }),
  );
  await client.listTools();
  const call = async (name, args) => {
    const reply = await client.callTool({ name, arguments: args });
    assert(!reply.isError, reply.content[0].text);
    return reply.structuredContent;
  };

  await call("open_binary", { path });
  if (phase === "start") {
    const found = await call("locate_feature", { query: "is not valid" });
    const address = found.normalized_result.hits[0].name;
    await call("set_address_name", { address, name: "check_key" });
    await call("record_unknown", { question: "Who issues keys?", domain: "licence", severity: "low", supporting_evidence_ids: [found.evidence_id] });
  } else {
    await call("import_evidence_bundle", { path: bundle });
  }
  assert.match((await call("procedure_pseudo_code", { procedure: "check_key" })).normalized_result, /check_key\([^]*is not valid/);
  if (phase === "start") await call("export_evidence_bundle", { path: bundle });

  for (let offset = 0; offset !== null; ) {
    const { result } = await call("get_evidence_bundle", { detail: "records", offset, limit: 2 });
    console.log(JSON.stringify(result.records));
    offset = result.next_offset;
  }
  console.log(JSON.stringify(await call("list_unknowns", {})));
  await client.close();
}

main(process.argv.slice(2));
