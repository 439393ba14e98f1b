"""Mounts a folder as a disk that keeps each name's spelling and finds it by any other: folding-disk.py STORE PLACE"""

import os
import sys
import unicodedata

import fusepy

STORE, PLACE = sys.argv[1:]
FIELDS = ["st_ino", "st_mode", "st_nlink", "st_uid", "st_gid", "st_size", "st_atime", "st_mtime", "st_ctime"]


def key(name):
    return unicodedata.normalize("NFC", name).lower()


def stored(path):
    if path == "/":
        return STORE
    parent, name = os.path.split(path)
    folder = stored(parent)
    entries = {key(entry): entry for entry in os.listdir(folder)}
    return os.path.join(folder, entries.get(key(name), name))


def on_path(call):
    return lambda self, path, *rest: call(stored(path), *rest)


class Disk(fusepy.Operations):
    chmod, mkdir, rmdir, unlink, utimens, open = map(on_path, [os.chmod, os.mkdir, os.rmdir, os.unlink, os.utime, os.open])
    create = on_path(lambda file, mode, *_: os.open(file, os.O_CREAT | os.O_RDWR, mode))
    getattr = on_path(lambda file, *_: {field: getattr(os.lstat(file), field) for field in FIELDS})
    link = on_path(lambda file, source: os.link(stored(source), file))
    read = on_path(lambda _, size, offset, handle: os.pread(handle, size, offset))
    readdir = on_path(lambda folder, _: [".", "..", *os.listdir(folder)])
    release = on_path(lambda _, handle: os.close(handle))
    rename = on_path(lambda file, target: os.rename(file, stored(target)))
    truncate = on_path(lambda file, size, *_: os.truncate(file, size))
    write = on_path(lambda _, data, offset, handle: os.pwrite(handle, data, offset))


fusepy.FUSE(Disk(), PLACE, nothreads=True, use_ino=True, entry_timeout=0, attr_timeout=0, negative_timeout=0)
