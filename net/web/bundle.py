"""Joins the page's modules into one script, since each request through a relay is slow.

It reads only what the page writes: `import { names } from "./file.js"`, and `export` before a
declaration. No two modules may export the same name.
"""

import re
from collections.abc import Mapping
from graphlib import TopologicalSorter

_IMPORT = re.compile(r'^import \{[\w\s,]*\} from "\./(\w+\.js)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:async )?(?:function|class|const) (\w+))", re.MULTILINE)


def bundle(modules: Mapping[str, str]) -> str:
    """Each module keeps its own scope, and runs after those that it imports."""
    imports = {name: _IMPORT.findall(modules[name]) for name in sorted(modules)}
    return "\n".join(_scoped(modules[name]) for name in TopologicalSorter(imports).static_order())


def _scoped(source: str) -> str:
    names = ", ".join(_EXPORT.findall(source))
    body = _EXPORT.sub("", _IMPORT.sub("", source))
    return f"const {{ {names} }} = (() => {{\n{body}\nreturn {{ {names} }};\n}})();\n"
