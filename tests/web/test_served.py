"""The GM's app under `textual serve`, on loopback."""

import asyncio
import socket
import subprocess
import sys
from contextlib import closing

import aiohttp
from aiohttp import web
from textual_serve.server import Server

from support.systems import PATIENCE
from topout.storage.recent_saves import last_opened
from topout.storage.save import Save


async def test_a_key_from_the_browsers_socket_takes_a_step_and_saves_it():
    command = subprocess.list2cmdline([sys.executable, "-m", "topout", "play", "gull-stair"])
    routes = web.Application()
    routes.router.add_get("/ws", Server(command).handle_websocket)
    await (runner := web.AppRunner(routes)).setup()
    with socket.create_server(("127.0.0.1", 0)) as listening:
        await web.SockSite(runner, listening).start()
        address = f"http://127.0.0.1:{listening.getsockname()[1]}/ws?width=120&height=40"
        async with asyncio.timeout(PATIENCE), aiohttp.ClientSession() as client, client.ws_connect(address) as tab:
            for wanted, keys in ((b"Round", "Na loose hold\r"), (b"Note", "q")):
                while wanted not in await tab.receive_bytes():
                    pass
                await tab.send_json(["stdin", keys])
            async for _ in tab:
                pass
        await runner.cleanup()
    with closing(Save.snapshot(last_opened())) as save:
        assert save.current().entries[0].sentence == "Note: a loose hold"
