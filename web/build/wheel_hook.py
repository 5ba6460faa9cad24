"""Puts the levels and the built site into the wheel."""

import os
import shutil
import subprocess
import sys
import tempfile
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class SiteHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self.site = tempfile.TemporaryDirectory()
        if version == "editable":  # it reads the checkout's levels, and `make site` builds its site
            return
        npm = shutil.which("npm")
        if npm is None:
            raise RuntimeError("Building Bellman from source needs Node.js 26 or newer and npm.")
        env = os.environ | {"BELLMAN_PYTHON": sys.executable, "BELLMAN_SITE": self.site.name}
        for command in (["install", "--no-save", "--include=dev"], ["run", "build"]):
            subprocess.run([npm, *command], cwd=self.root, env=env, check=True)
        build_data["force_include"] |= {self.site.name: "bellman/site", "levels": "bellman/levels"}

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self.site.cleanup()
