"""Python imports this file at start-up. It waits for a test runner to load, and otherwise leaves no trace."""

import os
import sys

HERE = os.path.dirname(os.path.abspath(__file__))


def watch_imports():
    # Code without a file name stays out of the project's coverage report.
    module = {"__name__": "goalcheck_imports"}
    with open(os.path.join(HERE, "imports.py"), "rb") as file:
        exec(compile(file.read(), "<goalcheck imports>", "exec"), module)
    sys.meta_path.insert(0, module["ImportWatcher"](HERE))


def leave_import_path():
    entries = os.environ.get("PYTHONPATH", "").split(os.pathsep)
    # With a slash, this folder stands for an unset variable, and "$PYTHONPATH:src" then holds the working folder.
    is_working_folder = len(entries) > 1 and any(e.endswith("/") and os.path.abspath(e) == HERE for e in entries)
    if is_working_folder and HERE in sys.path:
        sys.path[sys.path.index(HERE)] = os.getcwd()
    sys.path[:] = [entry for entry in sys.path if os.path.abspath(entry) != HERE]


def import_shadowed_file():
    this = sys.modules.pop("sitecustomize")
    try:
        import sitecustomize  # noqa: F401
    except ImportError as error:
        if getattr(error, "name", "sitecustomize") != "sitecustomize":
            raise
    finally:
        sys.modules.setdefault("sitecustomize", this)


leave_import_path()
# PYTEST_CURRENT_TEST means that a test started this process, under a pytest that the hook did not reach.
if sys.version_info >= (3, 6) and "PYTEST_CURRENT_TEST" not in os.environ:
    watch_imports()
import_shadowed_file()
