"""Runs the MCP conformance suite's scenarios for what Quern declares: tools and resources.

Left out are those for prompts, logging, completion, sampling, elicitation and resource subscriptions, which
Quern does not declare, and those that need an image, audio or other content that is not text.
"""

import asyncio
import sys

from aiohttp import ClientSession, web

SCENARIOS = [
    "server-initialize",
    "ping",
    "tools-list",
    "tools-call-simple-text",
    "tools-call-error",
    "tools-call-with-progress",
    "resources-list",
    "server-sse-multiple-streams",
    "dns-rebinding-protection",
]
# These read resources by fixed names, so they go through a relay that puts Quern's names in their place.
RENAMED = ["resources-read-text", "resources-templates-read"]
NAMES = {
    b"test://static-text": b"quern://kb/domain/hours.md",
    b"test://template/123/data": b"quern://datasets/retail/tables/shops.shop_123",
}


async def passes(suite: str, url: str, scenario: str) -> bool:
    run = await asyncio.create_subprocess_exec(
        suite, "server", "--url", f"{url}/mcp", "--scenario", scenario, stdout=asyncio.subprocess.PIPE
    )
    report = (await run.communicate())[0].decode().strip()
    print(f"{scenario}: {report.splitlines()[-1] if run.returncode == 0 else report}")
    return run.returncode == 0


async def main(suite: str, url: str) -> int:
    async def relay(request: web.Request) -> web.Response:
        body = await request.read()
        for theirs, ours in NAMES.items():
            body = body.replace(theirs, ours)
        headers = {
            name: value
            for name, value in request.headers.items()
            if name.lower().startswith(("mcp-", "accept"))
        }
        async with (
            ClientSession() as session,
            session.post(f"{url}/mcp", data=body, headers=headers) as reply,
        ):
            kept = {
                name: reply.headers[name]
                for name in ["content-type", "mcp-session-id"]
                if name in reply.headers
            }
            return web.Response(status=reply.status, body=await reply.read(), headers=kept)

    application = web.Application()
    application.router.add_post("/mcp", relay)
    runner = web.AppRunner(application)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    relay_url = f"http://127.0.0.1:{runner.addresses[0][1]}"
    outcomes = [await passes(suite, url, scenario) for scenario in SCENARIOS]
    outcomes += [await passes(suite, relay_url, scenario) for scenario in RENAMED]
    await runner.cleanup()
    return 0 if all(outcomes) else 1


if __name__ == "__main__":
    sys.exit(asyncio.run(main(*sys.argv[1:])))
