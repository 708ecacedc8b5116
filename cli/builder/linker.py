"""Joins JavaScript modules into one classic script, so that writing a page needs no bundler.

It knows the two forms that our modules use: `import { a, b } from "./x.js";`, and `export` before a
declaration.
"""

import re
from base64 import b64encode
from hashlib import sha256
from pathlib import Path

SCRIPTS = Path(__file__).parents[1] / "web" / "js"

_IMPORT = re.compile(r'^import (\{[^}]*\}) from "([^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async function|function|class|const) (\w+))", re.MULTILINE)
_LIBRARY_EXPORTS = re.compile(r"export ?\{([^}]*)\};|export default (\w+);")
_UNSAFE_IN_HTML = re.compile(r"</script|<!--", re.IGNORECASE)
_UNKNOWN_FORM = re.compile(r"^(import|export) ", re.MULTILINE)


def hash_source(text: str) -> str:
    """What a content policy needs to allow this inline script or style."""
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"


def styles() -> str:
    """Every style sheet, in the order of their names."""
    return "".join(sheet.read_text(encoding="utf-8") for sheet in sorted((SCRIPTS / "styles").glob("*.css")))


def link(entry: Path) -> str:
    """The module and all that it imports, each in a scope of its own. The script may stand inline in HTML."""
    linked: dict[Path, str] = {}

    def name_of(module: Path) -> str:
        if module not in linked:
            linked[module] = scoped(module)
        return f"module{list(linked).index(module)}"

    def scoped(module: Path) -> str:
        source = module.read_text(encoding="utf-8")
        names = ", ".join(name for _, name in _EXPORT.findall(source))
        source = _IMPORT.sub(lambda m: f"const {m[1]} = {name_of((module.parent / m[2]).resolve())};", source)
        source = _EXPORT.sub(r"\1", source)
        if found := _UNKNOWN_FORM.search(source) or _UNSAFE_IN_HTML.search(source):
            raise ValueError(f"{module} cannot be linked: it has {found[0]!r}")
        return f"(() => {{\n{source}return {{ {names} }};\n}})();\n"

    name_of(entry.resolve())
    modules = "".join(f"const module{n} = {scope}" for n, scope in enumerate(linked.values()))
    return f'"use strict";\n{{\n{modules}}}\n'


def as_expression(library: str) -> str:
    """A library that is one module and imports nothing, as an expression whose value holds its exports."""
    *_, last = _LIBRARY_EXPORTS.finditer(library)
    names = [name.strip().split(" as ") for name in (last[1] or f"{last[2]} as default").split(",")]
    exports = ", ".join(f"{name[-1]}: {name[0]}" for name in names if name[0])
    body = _EXPORT.sub(r"\1", library[: last.start()]).replace("import.meta.url", "location.href")
    return f'(() => {{\n"use strict";\n{body}\nreturn {{ {exports} }};\n}})()'
