"""Headless Chromium, driven over its DevTools pipe with real key presses."""

import contextlib
import json
import os
import signal
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

_KEY_CODES = {
    "Tab": 9,
    "Enter": 13,
    "Escape": 27,
    "ArrowLeft": 37,
    "ArrowUp": 38,
    "ArrowRight": 39,
    "ArrowDown": 40,
}


class Browser:
    def __init__(self, requests: IO[bytes], replies: IO[bytes]) -> None:
        self._requests, self._replies = requests, replies
        self._unread = b""
        self._calls = 0
        self._session: dict[str, str] = {}
        self.events: list[dict[str, Any]] = []
        target = self.call("Target.createTarget", url="about:blank")
        self._session = self.call("Target.attachToTarget", flatten=True, **target)
        for domain in ("Page", "Runtime", "Log"):
            self.call(f"{domain}.enable")

    def _receive(self) -> dict[str, Any]:
        while b"\0" not in self._unread:
            more = os.read(self._replies.fileno(), 1 << 20)
            assert more, "Chromium has gone"
            self._unread += more
        message, _, self._unread = self._unread.partition(b"\0")
        self.events.append(json.loads(message))
        return self.events[-1]

    def call(self, method: str, **params: Any) -> Any:
        self._calls += 1
        request = {"id": self._calls, "method": method, "params": params, **self._session}
        self._requests.write(json.dumps(request).encode() + b"\0")
        self._requests.flush()
        while (reply := self._receive()).get("id") != self._calls:
            pass
        assert "result" in reply, reply
        return reply["result"]

    def open(self, page: Path, view: str = "", scheme: str = "light") -> None:
        features = [{"name": "prefers-color-scheme", "value": scheme}]
        self.call("Emulation.setEmulatedMedia", features=features)
        # A change of the fragment alone would not load the page again.
        for url in ("about:blank", page.as_uri() + view):
            self.events.clear()
            self.call("Page.navigate", url=url)
            while not any(event.get("method") == "Page.loadEventFired" for event in self.events):
                self._receive()

    def evaluate(self, expression: str) -> Any:
        """Its value, once the events that it set off have been handled."""
        pause = "await new Promise(done => setTimeout(done, 20))"
        script = f"(async () => {{ const value = {expression}; {pause}; return value; }})()"
        reply = self.call(
            "Runtime.evaluate", expression=script, returnByValue=True, awaitPromise=True
        )
        assert "exceptionDetails" not in reply, reply
        return reply["result"].get("value")

    def texts(self, selector: str) -> list[str]:
        found = f"[...document.querySelectorAll({json.dumps(selector)})]"
        return list(self.evaluate(f"{found}.map(element => element.innerText)"))

    def press(self, *keys: str) -> None:
        for key in keys:
            fields = {"key": key, "windowsVirtualKeyCode": _KEY_CODES[key]}
            self.call(
                "Input.dispatchKeyEvent", type="keyDown", text="\r" * (key == "Enter"), **fields
            )
            self.call("Input.dispatchKeyEvent", type="keyUp", **fields)
        self.evaluate("0")

    def complaints(self) -> list[dict[str, Any]]:
        """Exceptions, and anything that the page tried to load, since it was opened."""
        kinds = ("Runtime.exceptionThrown", "Log.entryAdded")
        return [event for event in self.events if event.get("method") in kinds]


@contextlib.contextmanager
def chromium(profile: Path) -> Iterator[Browser]:
    # Its sandbox cannot start as root or in most containers. It shows only our own pages.
    options = ["--headless", "--no-sandbox", "--disable-gpu", "--disable-dev-shm-usage"]
    options += ["--disable-background-networking", "--disable-component-update"]
    options += ["--remote-debugging-pipe", f"--user-data-dir={profile}", "--window-size=1400,900"]
    with subprocess.Popen(
        ["sh", "-c", 'exec chromium "$@" 3<&0 4>&1 >/dev/null', "sh", *options],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        start_new_session=True,
    ) as process:
        assert process.stdin and process.stdout
        try:
            yield Browser(process.stdin, process.stdout)
        finally:
            os.killpg(process.pid, signal.SIGKILL)
