"""Listens for requests until it is told to stop."""

import os
import signal
import socket
import threading
import webbrowser
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

import uvicorn

from auctor.errors import AuctorError, require_whole
from auctor.web.answering import ModelSource, WatchListSource
from auctor.web.app import DEFAULT_MAX_UPLOAD, create_app
from auctor.web.guards import address_in, is_loopback, needing_token

_GRACE_SECONDS = 3


def serve(
    *,
    model: ModelSource = None,
    watch_list: WatchListSource = None,
    host: str = "127.0.0.1",
    port: int = 8000,
    token: str | None = None,
    allow_host: str | Sequence[str] = (),
    max_upload: int = DEFAULT_MAX_UPLOAD,
    browser: bool = False,
    threads: int | None = None,
    on_ready: Callable[[str], object] | None = None,
) -> None:
    """Run the web app and its JSON API until Ctrl+C or a signal to stop.

    A `host` other than loopback needs a `token`, which is $AUCTOR_TOKEN unless given. `browser` opens the app, and
    `on_ready` is called with its address. The other arguments are those of `auctor.web.create_app`.
    """
    require_whole("port", port, 0, 65535)
    token = token or os.environ.get("AUCTOR_TOKEN") or None
    names = [allow_host] if isinstance(allow_host, str) else list(allow_host)
    if not is_loopback(host):
        if token is None:
            raise needing_token(f"host {host!r}")
        names += [host] if host and address_in(host) is None else []
    app = create_app(
        model=model, watch_list=watch_list, token=token, allow_host=names, max_upload=max_upload, threads=threads
    )
    config = uvicorn.Config(
        app,
        log_level="warning",
        access_log=False,
        server_header=False,
        proxy_headers=False,
        ws="none",
        lifespan="on",
        timeout_graceful_shutdown=_GRACE_SECONDS,
    )
    server = uvicorn.Server(config)
    try:
        with _listen(host, port) as listener, _stopping_on_signals(server):
            address = _address_of(listener)
            if on_ready:
                on_ready(address)
            if browser:
                threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
            server.run([listener])
    finally:
        app.state.workspaces.close()  # a second Ctrl+C skips the app's own shutdown


def _listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as fault:
        cause = str(fault.strerror).partition(" (")[0].lower()
        raise AuctorError(f"cannot listen on {host}, port {port} ({cause}); choose another --host or --port") from fault
    # Otherwise the body of a small answer waits 40 ms for its headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _address_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


@contextmanager
def _stopping_on_signals(server: uvicorn.Server) -> Iterator[None]:
    """uvicorn ignores a closed terminal, and raises the other signals again once it has stopped."""
    is_main = threading.current_thread() is threading.main_thread()
    names = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK") if is_main else ()
    numbers = [getattr(signal, name) for name in names if hasattr(signal, name)]
    heeded = [number for number in numbers if signal.getsignal(number) != signal.SIG_IGN]  # as under nohup
    earlier = {number: signal.signal(number, lambda *_: setattr(server, "should_exit", True)) for number in heeded}
    try:
        yield
    finally:
        for number, handler in earlier.items():
            signal.signal(number, handler)
