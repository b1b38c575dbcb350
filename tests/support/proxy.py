"""nginx as a reverse proxy with TLS, on loopback, in place of a tunnel."""

import shutil
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path

from support.web import wait_until

NAME = "climb.test"
"""The tests' browser takes it for 127.0.0.1."""
AS_A_TUNNEL = "proxy_http_version 1.1; proxy_set_header Host $http_host; proxy_set_header X-Forwarded-For $remote_addr;"
AS_IT_COMES = ""
"""It then puts the server's own address in place of the name, and adds no header."""
_CONFIG = """daemon off; master_process off; pid nginx.pid; events {{}}
http {{
  access_log off;
  client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
  server {{
    listen 127.0.0.1:{port} ssl;
    ssl_certificate certificate.pem;
    ssl_certificate_key key.pem;
    location / {{ proxy_pass http://127.0.0.1:{behind}; {settings} }}
  }}
}}"""
_CERTIFY = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -keyout key.pem -out certificate.pem"


def nginx_path():
    return shutil.which("openssl") and (shutil.which("nginx") or shutil.which("/usr/sbin/nginx"))


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def proxy(port, behind, settings=AS_A_TUNNEL):
    """Its buffering is left on, as it comes."""
    (folder := Path(f"nginx-{port}").absolute()).mkdir()
    subprocess.run(["openssl", *_CERTIFY.split(), "-subj", f"/CN={NAME}"], cwd=folder, check=True, capture_output=True)
    (folder / "nginx.conf").write_text(_CONFIG.format(port=port, behind=behind, settings=settings), "utf-8")
    with subprocess.Popen([nginx_path(), "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as process:
        try:
            wait_until(lambda: is_listening(port))
            yield
        finally:
            process.kill()
