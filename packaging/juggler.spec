# The PyInstaller recipe. Build with: python3 packaging/run.py bundle
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_submodules

root = Path(SPECPATH).parent

analysis = Analysis(
    [str(root / "console" / "__main__.py")],
    pathex=[str(root)],
    datas=[(str(root / "resources"), "console/_resources")],
    # Commands, screens and tables are imported by name.
    hiddenimports=[
        ".".join(path.relative_to(root).with_suffix("").parts).removesuffix(".__init__")
        for path in (root / "console").rglob("*.py")
    ]
    + collect_submodules("uvicorn"),
    # pyqtgraph and others would pull these in if they happen to be installed.
    excludes=["scipy", "matplotlib", "pandas", "tkinter", "pytest", "hypothesis", "mypy", "setuptools", "IPython"],
)
program = EXE(PYZ(analysis.pure), analysis.scripts, exclude_binaries=True, name="juggler", console=True, hide_console="hide-early" if sys.platform == "win32" else None)
COLLECT(program, analysis.binaries, analysis.datas, name="juggler-console")
