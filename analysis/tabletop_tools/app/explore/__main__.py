"""Serve the controls with Voilà, to the person who started it and to nobody else."""

import html
import webbrowser
from pathlib import Path
from threading import Thread
from typing import Any

from tornado.web import ErrorHandler
from traitlets.config import Config
from voila.app import Voila

OTHER_HOSTS = r"(?!(localhost|127\.0\.0\.1|\[::1\])$).*"
SETTINGS = {
    "Voila": {"ip": "127.0.0.1", "auto_token": True},
    "VoilaConfiguration": {"template": "offline"},
    # A page shuts its kernel down as it closes. This is for one that had no chance to.
    "MappingKernelManager": {"cull_idle_timeout": 120, "cull_interval": 30},
    # A new kernel would know nothing of the page's controls, so the page must see the old one go.
    "KernelRestarter": {"restart_limit": 0},
}


class Server(Voila):  # type: ignore[misc]
    def init_handlers(self) -> Any:
        """A web page can point a name of its own at this machine. It gets nothing."""
        self.app.add_handlers(OTHER_HOSTS, [(".*", ErrorHandler, {"status_code": 403})])
        return super().init_handlers()

    def launch_browser(self) -> None:
        """By way of a private file, as other users can read a command line."""
        link = html.escape(f"{self.connection_url}?token={self.identity_provider.token}")
        page = Path(self.connection_dir) / "open.html"
        page.write_text(f'<meta http-equiv="refresh" content="0;url={link}">', encoding="utf-8")
        Thread(target=webbrowser.open, args=[page.as_uri()], daemon=True).start()


if __name__ == "__main__":
    Server.launch_instance(config=Config(SETTINGS))
