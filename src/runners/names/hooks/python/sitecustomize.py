"""Python imports this file at start-up. It waits for a test runner to load, and otherwise leaves no trace."""

import os
import sys

HERE = os.path.dirname(os.path.abspath(__file__))

# A runner, the module that it cannot start without, and the file that attaches to that module.
RUNNERS = [("pytest", "_pytest.config", "goalcheck_pytest"), ("unittest", "unittest.main", "goalcheck_unittest")]


def load(name):
    import importlib.util

    if name not in sys.modules:
        spec = importlib.util.spec_from_file_location(name, os.path.join(HERE, name + ".py"))
        sys.modules[name] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(sys.modules[name])
    return sys.modules[name]


class ImportWatcher:
    """Lets the usual finders load a runner's module, and attaches to it afterwards."""

    def __init__(self, hooks):
        self.hooks = hooks

    def find_spec(self, name, path=None, target=None):
        hook = self.hooks.pop(name, None)
        if hook is None:
            return None
        import importlib.util

        spec = importlib.util.find_spec(name)
        # Only a loader of this one file may be changed: others are shared between modules.
        if spec is not None and getattr(spec.loader, "name", None) == name:
            execute = spec.loader.exec_module

            def execute_and_attach(module):
                execute(module)
                try:
                    load(hook).attach(module, load("goalcheck_log").Log)
                except Exception:
                    pass  # A run without names is better than a broken run.

            spec.loader.exec_module = execute_and_attach
        return spec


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
    wanted = os.environ.get("GOALCHECK_RUNNERS", "").split()
    sys.meta_path.insert(0, ImportWatcher({module: hook for runner, module, hook in RUNNERS if runner in wanted}))
import_shadowed_file()
