# The PyInstaller recipe. Build with: python3 packaging/run.py bundle
import re
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_delvewheel_libs_directory, collect_submodules

root = Path(SPECPATH).parent
sys.path[:0] = [SPECPATH, str(root)]

import licensing
import windows
from console import __version__

# Libraries would pull these in if they happen to be installed.
UNUSED_MODULES = [
    *("scipy", "matplotlib", "pandas", "tkinter", "pytest", "_pytest", "py", "hypothesis", "mypy"),
    *("setuptools", "IPython", "av", "nacl", "simcord", "rich", "pygments", "PySide6.QtNetwork"),
]
# Software OpenGL, Qt's translations, eleven icon fonts, and Discord's voice codec.
UNUSED_FILES = re.compile(
    r"opengl32sw|PySide6/(Qt/)?translations/|qtawesome/fonts/(?!materialdesignicons6)|discord/bin/"
)


def is_wanted(entry):
    target = Path(entry[0])
    return not UNUSED_FILES.search(target.as_posix()) and not windows.PART_OF_WINDOWS.fullmatch(target.name)


# On Windows, highspy and numpy carry the same C++ library. PyInstaller would keep only numpy's copy, which
# highspy finds only if numpy was loaded first.
solver_files, solver_libraries = collect_delvewheel_libs_directory("highspy")

analysis = Analysis(
    [str(root / "console" / "__main__.py")],
    pathex=[str(root)],
    binaries=solver_libraries,
    datas=[(str(root / "resources"), "console/_resources"), *solver_files],
    # Commands, screens and tables are imported by name.
    hiddenimports=[
        ".".join(path.relative_to(root).with_suffix("").parts).removesuffix(".__init__")
        for path in (root / "console").rglob("*.py")
    ]
    + collect_submodules("uvicorn"),
    excludes=UNUSED_MODULES,
)
files = list(filter(is_wanted, analysis.binaries + analysis.datas))
sources = [source for _, source, _ in analysis.pure + files if source]
code = (PYZ(analysis.pure), analysis.scripts)
if sys.platform == "win32":
    looks = {
        "icon": str(windows.write_icon(Path(workpath, "icon.ico"))),
        "version": windows.description(__version__),
    }
    # A program either has a console or has none, and closing a console would end the evening.
    programs = [
        EXE(*code, exclude_binaries=True, name="juggler", console=True, **looks),
        EXE(*code, exclude_binaries=True, name=windows.TITLE, console=False, **looks),
    ]
else:
    programs = [EXE(*code, exclude_binaries=True, name="juggler")]
bundle = COLLECT(*programs, files, name="juggler-console")
licensing.gather(sources, Path(bundle.name, "licences"))
