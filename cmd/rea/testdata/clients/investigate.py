"""Usage: investigate.py SERVER start|resume TARGET BUNDLE, where SERVER is a program or a URL.

Both phases print the session's records and unknowns, which must come out the same.
"""

import asyncio
import json
import os
import sys
from typing import Any

from mcp import Client, StdioServerParameters


async def main(server: str, phase: str, path: str, bundle: str) -> None:
    piped = StdioServerParameters(command=server, args=["mcp"], env=dict(os.environ))
    async with Client(server if server.startswith("http:") else piped) as client:

        async def call(tool: str, **arguments: Any) -> Any:
            reply = await client.call_tool(tool, arguments)
            assert not reply.is_error, reply.content
            return reply.structured_content

        await call("open_binary", path=path)
        if phase == "start":
            found = await call("locate_feature", query="is not valid")
            address = found["normalized_result"]["hits"][0]["name"]
            await call("set_address_name", address=address, name="check_key")
            cited = [found["evidence_id"]]
            await call("record_unknown", question="Who issues keys?", domain="licence", severity="low", supporting_evidence_ids=cited)
        else:
            await call("import_evidence_bundle", path=bundle)
        code = (await call("procedure_pseudo_code", procedure="check_key"))["normalized_result"]
        assert "check_key(" in code and "is not valid" in code, code
        if phase == "start":
            await call("export_evidence_bundle", path=bundle)

        offset: int | None = 0
        while offset is not None:
            page = (await call("get_evidence_bundle", detail="records", offset=offset, limit=2))["result"]
            print(json.dumps(page["records"]))
            offset = page["next_offset"]
        print(json.dumps(await call("list_unknowns")))


asyncio.run(main(*sys.argv[1:]))
