"""Writes one run's events, as events.ts reads them."""

import os

# Bound now, because tests replace these.
from json import dumps
from os import getpid, write

FOLDER = os.environ["GOALCHECK_NAMES"]


def restore_environment():
    added = os.path.join(FOLDER, "added")
    for name in os.listdir(added):
        value = os.environ.get(name)
        if value is None:
            continue
        with open(os.path.join(added, name), "rb") as file:
            for text in os.fsdecode(file.read()).splitlines():
                value = value.replace(text, "")
        if value:
            os.environ[name] = value
        else:
            del os.environ[name]


class Log:
    is_open = False

    @classmethod
    def start(cls):
        """None inside another run, whose tests may start a runner of their own."""
        try:
            return None if cls.is_open else cls()
        except OSError:
            return None

    def __init__(self):
        restore_environment()
        self.pid = getpid()
        self.file = os.open(os.path.join(FOLDER, "events", os.urandom(8).hex()), os.O_WRONLY | os.O_CREAT)
        self.has_failure = False
        self.numbers = {}
        Log.is_open = True

    def test(self, test_id, file, titles, status):
        self.has_failure |= status == "failed"
        number = self.numbers.setdefault(test_id, len(self.numbers))
        self.record(event="test", id=number, file=file, titles=titles, status=status)

    def unloaded(self, file):
        self.has_failure = True
        self.record(event="unloaded", file=file)

    def close(self, is_complete):
        if is_complete:
            self.record(event="end")
        Log.is_open = False

    def record(self, **event):
        try:
            if getpid() == self.pid:
                write(self.file, (dumps(event) + "\n").encode())
        except OSError:
            pass  # The log then has no end, which is all that can be said.
