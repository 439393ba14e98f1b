/** Python source that defines `_move_imports(move)`: it sends the import path and each editable install through `move`. */
export const MOVE_IMPORTS = `
def _move_imports(move):
    import sys

    def moved(value):
        return [moved(item) for item in value] if isinstance(value, list) else move(value)

    sys.path[:] = moved(sys.path)
    tables = [getattr(finder, "_redirections", None) for finder in sys.meta_path]
    for name, module in list(sys.modules.items()):
        if name.startswith("__editable__"):
            tables += [getattr(module, "MAPPING", None), getattr(module, "NAMESPACES", None)]
    for table in tables:
        if isinstance(table, dict):
            table.update({name: moved(value) for name, value in table.items()})
`;
