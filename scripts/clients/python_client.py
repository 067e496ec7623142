"""Uses Quern through the official Python MCP client: over both transports, with and without a handshake."""

import asyncio
import sys
from pathlib import Path
from typing import Any

from mcp import Client, StdioServerParameters
from mcp.types import ToolListChangedNotification

PATIENCE = 120
JOIN = "SELECT count(*) FROM ratings.review JOIN shops.shop ON shop_ref = shop_id"
CALLS: dict[str, dict[str, Any]] = {
    "ask": {"question": "How many reviews are there?"},
    "sql": {"sql": JOIN},
    "search_schema": {"query": "rating"},
    "describe_table": {"table": "shops.shop"},
    "find_values": {"text": "Leeds"},
    "measure_join": {"from": "ratings.review.shop_ref", "to": "shops.shop.shop_id"},
    "search_knowledge": {"query": "opening hours"},
    "run_native": {"source": "shops", "sql": "SELECT count(*) FROM shop"},
}


async def call(client: Client, name: str, arguments: dict[str, Any]) -> Any:
    """The client itself holds the result to the tool's output schema."""
    result = await client.call_tool(name, arguments)
    assert not result.is_error, f"{name}: {result.content}"
    return result.structured_content


async def tool_names(client: Client) -> set[str]:
    return {tool.name for tool in (await client.list_tools()).tools}


async def use_every_tool(client: Client) -> None:
    assert await tool_names(client) >= CALLS.keys()
    results = {
        name: await call(client, name, {**arguments, "dataset": "retail"})
        for name, arguments in CALLS.items()
    }
    assert results["ask"]["rows"][0][0] >= results["sql"]["rows"][0][0] > 0, results
    page = await call(client, "more_rows", {"trace_id": results["sql"]["trace_id"]})
    assert page["rows"] == results["sql"]["rows"]
    assert (await call(client, "shop_by_id", {"id": "shopid_1"}))["rows"][0]["shop_id"] == "shopid_1"
    assert (await client.call_tool("sql", {"sql": "DROP TABLE shops.shop", "dataset": "retail"})).is_error

    steps: list[str | None] = []

    async def note(progress: float, total: float | None, message: str | None) -> None:
        steps.append(message)

    await client.call_tool("sql", {"sql": JOIN, "dataset": "retail"}, progress_callback=note)
    assert len(steps) >= 3, steps
    for resource in (await client.list_resources()).resources:
        assert (await client.read_resource(resource.uri)).contents


def add_tool(name: str) -> None:
    file = Path(f"config/added/{name}.yaml")
    file.parent.mkdir(exist_ok=True)
    file.write_text(
        f"tools:\n  {name}: {{kind: sqlite-sql, source: shops, description: New, statement: SELECT 7 n}}\n"
    )


async def check(transport: str, server: str | StdioServerParameters, mode: str) -> None:
    changed = asyncio.Event()

    async def hear(message: object) -> None:
        if isinstance(message, ToolListChangedNotification):
            changed.set()

    added = f"added_{transport}_{mode}"
    async with asyncio.timeout(PATIENCE), Client(server, mode=mode, message_handler=hear) as client:
        await use_every_tool(client)
        if mode == "legacy":
            changed.clear()
            add_tool(added)
            await changed.wait()
        else:
            async with client.listen(tools_list_changed=True) as changes:
                add_tool(added)
                await anext(aiter(changes))
        assert added in await tool_names(client)
        assert (await call(client, added, {}))["rows"] == [{"n": 7}]
        print(f"ok: {transport}, protocol {client.protocol_version}")


async def main(quern: str, url: str) -> None:
    stdio = StdioServerParameters(command=quern, args=["mcp", "--project", str(Path.cwd())])
    for mode in ["legacy", "auto"]:
        await check("http", f"{url}/mcp", mode)
        await check("stdio", stdio, mode)


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
