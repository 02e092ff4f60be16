# PyInstaller's recipe. build.py runs it in an environment where the project is installed.
import re
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

from ngramstudio import __version__

sys.path.insert(0, SPECPATH)
import icons
import licences

HERE, WORK = Path(SPECPATH), Path(workpath)

# Qt comes by invitation only, because some of its modules are not offered under the LGPL.
QT_MODULES = {
    *("Core", "DBus", "Gui", "OpenGL", "OpenGLWidgets", "Svg", "Test", "Widgets"),
    *("WaylandClient", "WlShellIntegration", "XcbQpa"),
}
QT_PLUGINS = re.compile(
    r"(lib)?(q(xcb|wayland|offscreen|windows|cocoa|svg|svgicon|xdgdesktopportal)"
    r"|(compose|ibus)platforminputcontextplugin|xdg-shell|bradient)\."
)
WRONG_LICENCE = ["readline", "lxml.isoschematron"]  # the GPL, and style sheets with no licence
# Every Linux desktop has the other system libraries, in versions that suit its fonts and drivers.
SYSTEM_LIBRARIES = ["libxcb-*", "libxkbcommon*", "libbz2*", "libcrypto*", "libffi*", "liblzma*", "libssl*"]


def wanted(entry):
    path = Path(entry[0])
    if "PySide6" in path.parts and "plugins" in path.parts:
        return bool(QT_PLUGINS.match(path.name))
    if module := re.search(r"(?:^|/)(?:lib)?Qt6?([A-Z]\w+)", path.as_posix()):
        return module[1] in QT_MODULES or not path.parts[0].startswith(("PySide6", "libQt", "Qt"))
    return not {"translations", "isoschematron"} & set(path.parts)


found = Analysis(
    [str(HERE / "launcher.py")],
    # Commands and workspaces are found by name, and the compiled parts of some libraries hide their imports.
    hiddenimports=[
        *(module for package in ("ngramstudio", "chardet", "rustling") for module in collect_submodules(package)),
        *("arro3.core", "kernel_cache"),
    ],
    pathex=[str(HERE)],
    datas=collect_data_files("ngramstudio") + collect_data_files("simplemma") + collect_data_files("chardet"),
    hookspath=[str(HERE / "hooks")],
    excludes=WRONG_LICENCE + ["PySide6.QtNetwork", "curses", "setuptools", "spacy", "sqlite3", "tkinter"],
)
if sys.platform == "linux":
    found.exclude_system_libraries(SYSTEM_LIBRARIES)
binaries = list(filter(wanted, found.binaries))
datas = list(filter(wanted, found.datas))
extras = WORK / "extras"
licences.gather([source for _, source, _ in binaries], extras / "licences")
datas += Tree(str(extras))

icon = icons.render(WORK)
modules = PYZ(found.pure)


def program(name, **options):
    return EXE(modules, found.scripts, exclude_binaries=True, name=name, icon=icon, **options)


programs = [program("ngramstudio")]
if sys.platform != "linux":  # the same program without a console
    programs.append(program("N-gram Studio", console=False, argv_emulation=sys.platform == "darwin"))
folder = COLLECT(*programs, binaries, datas, name="ngramstudio")

if sys.platform == "darwin":
    project_type = "org.ngramstudio.project"
    BUNDLE(
        folder,
        name="N-gram Studio.app",
        icon=icon,
        version=__version__,
        bundle_identifier="org.ngramstudio.app",
        info_plist={
            "CFBundleExecutable": "N-gram Studio",
            "LSBackgroundOnly": False,
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": "N-gram Studio project",
                    "CFBundleTypeRole": "Editor",
                    "LSHandlerRank": "Owner",
                    "LSItemContentTypes": [project_type],
                }
            ],
            "UTExportedTypeDeclarations": [
                {
                    "UTTypeIdentifier": project_type,
                    "UTTypeDescription": "N-gram Studio project",
                    "UTTypeConformsTo": ["public.data"],
                    "UTTypeTagSpecification": {"public.filename-extension": ["ngs"]},
                }
            ],
        },
    )
