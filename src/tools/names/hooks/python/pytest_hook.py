"""A pytest plugin that is registered directly, so that no option can displace it or fail on it."""

import os

from pluggy import HookimplMarker

hookimpl = HookimplMarker("pytest")

OPTIONS_WITHOUT_TESTS = ["version", "help", "collectonly", "setuponly", "setupplan", "showfixtures", "markers"]


def attach(config_module, Log):
    initialise = config_module.Config.__init__

    def initialise_with_recorder(config, *args, **kwargs):
        initialise(config, *args, **kwargs)
        config.pluginmanager.register(Recorder(config, Log), "goalcheck-names")

    config_module.Config.__init__ = initialise_with_recorder


def titles_of(node_id):
    path, bracket, parameters = node_id.partition("::")[2].partition("[")
    titles = path.split("::")
    titles[-1] += bracket + parameters
    return titles if path else [os.path.basename(node_id)]


class Recorder:
    def __init__(self, config, Log):
        self.config = config
        self.start_log = Log.start
        self.log = None
        self.files = {}
        self.statuses = {}
        self.pending = set()
        self.was_cut_short = False

    @hookimpl(tryfirst=True)
    def pytest_load_initial_conftests(self, early_config):
        options = early_config.known_args_namespace
        if not any(getattr(options, name, False) for name in OPTIONS_WITHOUT_TESTS):
            self.log = self.start_log()
        if self.log is None:
            self.config.pluginmanager.unregister(self)
        else:
            self.config.add_cleanup(lambda: self.log.close(False))

    def pytest_collection_finish(self, session):
        for item in session.items:
            self.files[item.nodeid] = str(getattr(item, "path", None) or item.fspath)
        self.pending.update(self.files)

    @hookimpl(optionalhook=True)
    def pytest_xdist_node_collection_finished(self, ids):
        self.pending.update(node_id for node_id in ids if node_id not in self.statuses)

    def pytest_collectreport(self, report):
        if report.failed and self.log:
            self.log.unloaded(self.file_of(report.nodeid))

    def pytest_runtest_logreport(self, report):
        node_id = report.nodeid
        is_subtest = type(report).__name__.lower() == "subtestreport"
        if report.when == "setup":
            self.statuses[node_id] = None  # A rerun starts afresh.
        if report.failed:
            self.statuses[node_id] = "failed"
        elif self.statuses.get(node_id) is None and not is_subtest:
            if report.skipped or (report.passed and report.when == "call"):
                self.statuses[node_id] = report.outcome
        status = self.statuses.get(node_id)
        if status and self.log and (report.failed or report.when == "teardown"):
            self.pending.discard(node_id)
            self.log.test(node_id, self.file_of(node_id), titles_of(node_id), status)

    def pytest_keyboard_interrupt(self, excinfo):
        # "Interrupted" is pytest's own way to stop after a collection error or at --maxfail.
        self.was_cut_short = excinfo.typename != "Interrupted"

    def pytest_internalerror(self):
        self.was_cut_short = True

    def pytest_unconfigure(self):
        if self.log:
            self.log.close(not self.was_cut_short and (not self.pending or self.log.has_failure))

    def file_of(self, node_id):
        root = getattr(self.config, "rootpath", None) or self.config.rootdir
        return self.files.get(node_id) or os.path.join(str(root), node_id.partition("::")[0])
