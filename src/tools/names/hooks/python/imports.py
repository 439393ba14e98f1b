"""Attaches to a test runner when it is imported."""

import os

# A runner, the module that it cannot start without, and the file that attaches to that module.
RUNNERS = [("pytest", "_pytest.config", "pytest_hook"), ("unittest", "unittest.main", "unittest_hook")]


class ImportWatcher:
    """Lets the usual finders load a runner's module, and attaches to it afterwards."""

    def __init__(self, folder):
        wanted = os.environ.get("GOALCHECK_RUNNERS", "").split()
        self.hooks = {module: hook for runner, module, hook in RUNNERS if runner in wanted}
        self.folder = folder
        self.loaded = {}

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
                    self.load(hook)["attach"](module, self.load("log")["Log"])
                except Exception:
                    pass  # A run without names is better than a broken run.

            spec.loader.exec_module = execute_and_attach
        return spec

    def load(self, name):
        if name not in self.loaded:
            self.loaded[name] = {"__name__": "goalcheck_" + name}
            with open(os.path.join(self.folder, name + ".py"), "rb") as file:
                exec(compile(file.read(), "<goalcheck " + name + ">", "exec"), self.loaded[name])
        return self.loaded[name]
