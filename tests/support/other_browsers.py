"""Firefox and WebKit as Debian ships them, which Playwright cannot drive. Each is a function that sends a command."""

import json
import os
import socket
import subprocess
from contextlib import ExitStack, closing, contextmanager, suppress
from http.client import HTTPConnection

from support.systems import PATIENCE
from support.web import wait_until


@contextmanager
def _running(*command, **options):
    with subprocess.Popen(command, **{"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL} | options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def firefox(folder):
    """Through Marionette, its own form of WebDriver: JSON with its length in front."""
    with ExitStack() as stack:
        # Whatever Firefox would ask of its makers goes to a port of ours that answers nothing.
        dead_end = stack.enter_context(socket.socket())
        dead_end.bind(("127.0.0.1", 0))
        settings = {"marionette.port": 0, "network.proxy.type": 1, "network.proxy.failover_direct": False}
        settings |= {"network.proxy.socks": "127.0.0.1", "network.proxy.socks_port": dead_end.getsockname()[1]}
        settings |= {"network.proxy.allow_bypass": False, "network.dns.disabled": True, "network.trr.mode": 5}
        lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});" for name, value in settings.items())
        (folder / "user.js").write_text("\n".join(lines), "utf-8")
        stack.enter_context(_running("firefox-esr", "--headless", "--marionette", "--no-remote", "--profile", folder))
        port = folder / "MarionetteActivePort"
        wait_until(lambda: port.exists() and port.read_bytes())
        connection = stack.enter_context(socket.create_connection(("127.0.0.1", int(port.read_bytes())), PATIENCE))
        stream = stack.enter_context(connection.makefile("rb"))

        def receive():
            return json.loads(stream.read(int(b"".join(iter(lambda: stream.read(1) or b":", b":")))))

        def send(command, **values):
            name = {"url": "Navigate", "execute/sync": "ExecuteScript", "screenshot": "TakeScreenshot"}.get(command)
            message = json.dumps([0, 1, f"WebDriver:{name or command}", values]).encode()
            connection.sendall(b"%d:%s" % (len(message), message))
            *_, error, result = receive()
            assert not error, error
            return result.get("value")

        receive()
        send("NewSession")
        yield send


@contextmanager
def webkit(folder):
    """Through WebDriver, on a screen of its own."""
    with ExitStack() as stack:
        screen = _running("Xvfb", "-displayfd", "1", "-nolisten", "tcp", stdout=subprocess.PIPE)
        display = f":{int(stack.enter_context(screen).stdout.readline())}"
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        environment = os.environ | {"DISPLAY": display, "GDK_BACKEND": "x11", "XDG_CACHE_HOME": str(folder)}
        stack.enter_context(_running("WebKitWebDriver", f"--port={port}", "--host=127.0.0.1", env=environment))

        def request(method, path, values=None):
            with closing(HTTPConnection("127.0.0.1", port, timeout=PATIENCE)) as connection:
                connection.request(method, path, values and json.dumps(values))
                response = connection.getresponse()
                value = json.load(response)["value"]
                assert response.status == 200, value
                return value

        def is_ready():
            with suppress(ConnectionError):
                return request("GET", "/status")

        wait_until(is_ready)
        session = f"/session/{request('POST', '/session', {'capabilities': {}})['sessionId']}"
        stack.callback(request, "DELETE", session)
        yield lambda command, **values: request("POST" if values else "GET", f"{session}/{command}", values or None)
