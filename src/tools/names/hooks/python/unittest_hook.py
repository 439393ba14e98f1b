"""Listens to the result object of unittest's text runner."""

import os
import sys

STATUSES = {
    "addSuccess": "passed",
    "addFailure": "failed",
    "addError": "failed",
    "addUnexpectedSuccess": "failed",
    "addSkip": "skipped",
    "addExpectedFailure": "skipped",
}


def attach(main_module, Log):
    parse_arguments = main_module.TestProgram.parseArgs
    run = main_module.runner.TextTestRunner.run
    waiting = []

    def start_and_parse(program, argv):
        # Loading imports the code under test, which may exit. A custom runner is not listened to.
        if program.testRunner is None and not waiting:
            waiting.extend(filter(None, [Log.start()]))
        return parse_arguments(program, argv)

    def run_and_record(runner, suite):
        log = waiting.pop() if waiting else Log.start()
        if log is None:
            return run(runner, suite)
        recorder = Recorder(log, suite)
        make_result = runner._makeResult
        runner._makeResult = lambda: recorder.listen(make_result())
        result = run(runner, suite)
        del runner._makeResult
        log.close(not recorder.pending or not result.wasSuccessful())
        return result

    main_module.TestProgram.parseArgs = start_and_parse
    main_module.runner.TextTestRunner.run = run_and_record


def cases_of(suite):
    if hasattr(suite, "id"):
        return [suite]
    return [case for child in getattr(suite, "_tests", []) for case in cases_of(child)]


def find_module(name):
    paths = (os.path.join(folder, *name.split(".")) + ".py" for folder in sys.path)
    return next((os.path.abspath(path) for path in paths if os.path.isfile(path)), name)


class Recorder:
    def __init__(self, log, suite):
        self.log = log
        self.pending = {case.id(): case for case in cases_of(suite)}
        self.files = {}
        # Tests may change the working folder, so files are found beforehand.
        self.places = {test_id: self.place_of(test_id, case) for test_id, case in self.pending.items()}
        self.failed = set()

    def listen(self, result):
        for method in [*STATUSES, "addSubTest"]:
            if hasattr(result, method):
                setattr(result, method, self.listener(method, getattr(result, method)))
        return result

    def listener(self, method, original):
        def listen(test, *args, **kwargs):
            if method != "addSubTest":
                self.record(test.test_case if type(test).__name__ == "_SubTest" else test, STATUSES[method])
            elif args and args[-1] is not None:
                self.record(test, "failed")
            return original(test, *args, **kwargs)

        return listen

    def place_of(self, test_id, case):
        kind = type(case)
        if kind.__module__ == "unittest.loader":
            return find_module(case._testMethodName), None
        if kind.__module__ == "doctest":
            return os.path.abspath(case._dt_test.filename or "doctest"), (test_id,)
        if kind not in self.files:
            file = getattr(sys.modules.get(kind.__module__), "__file__", None)
            self.files[kind] = os.path.abspath(file) if file else kind.__module__
        return self.files[kind], (kind.__qualname__, test_id.rpartition(".")[2])

    def record(self, test, status):
        test_id = test.id()
        if test_id not in self.places:
            # A class or module that skips as a whole reports once, as "setUpClass (module.Class)".
            prefix = test_id.partition("(")[2].rstrip(")") + "."
            if status == "skipped":
                for case in [case for key, case in self.pending.items() if key.startswith(prefix)]:
                    self.record(case, status)
            return
        self.pending.pop(test_id, None)
        file, titles = self.places[test_id]
        if titles is None:
            if status == "failed":
                self.log.unloaded(file)
        elif test_id not in self.failed:
            self.log.test(test_id, file, titles, status)
        if status == "failed":
            self.failed.add(test_id)
