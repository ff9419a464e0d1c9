"""Starting Chromium, and the two screens that pages are made for."""

import os
import shutil

SCREENS = {
    "desktop": {"viewport": {"width": 1280, "height": 800}},
    "phone": {
        "viewport": {"width": 390, "height": 844},
        "device_scale_factor": 2,
        "is_mobile": True,
        "has_touch": True,
    },
}
_QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


def launch(playwright):
    """The browser named by HUAPAI_CHROMIUM, else the one on PATH, else Playwright's own."""
    path = os.environ.get("HUAPAI_CHROMIUM") or shutil.which("chromium")
    return playwright.chromium.launch(executable_path=path, args=_QUIET)
