"""Keys, tags and values come from Python names, so a rename could break a client or a stored file.

A pinned file has a line for each place in a message or record: its path, and the names found there.
Lines of a released version are never changed.
"""

from collections import defaultdict

from msgspec import inspect as types


def names_of(roots):
    """(path, name) for each key, tag and literal value that these types, by path, can encode."""
    return {name for path, root in roots.items() for name in _names_in(types.type_info(root), path)}


def pinned(*files):
    lines = (line.split() for file in files for line in file.read_text("utf-8").splitlines())
    return {(path.rstrip(":"), name) for path, *names in lines for name in names}


def as_lines(names):
    by_path = defaultdict(list)
    for path, name in sorted(names):
        by_path[path].append(name)
    return "".join(f"{path} {' '.join(found)}\n" for path, found in by_path.items())


def _names_in(shape, path):
    match shape:
        case types.Metadata():
            yield from _names_in(shape.type, path)
        case types.LiteralType():
            yield from ((path, f"={value}") for value in shape.values)
        case types.UnionType():
            for option in shape.types:
                yield from _names_in(option, path)
        case types.CollectionType():
            yield from _names_in(shape.item_type, path)
        case types.DictType():
            yield from _names_in(shape.key_type, path)
            yield from _names_in(shape.value_type, path)
        case types.NamedTupleType() | types.StructType(array_like=True):  # the order matters
            yield from ((path, f"{n}:{field.name}") for n, field in enumerate(shape.fields))
        case types.StructType():
            if shape.tag:
                yield path, f"{shape.tag_field}={shape.tag}"
                path += f".{shape.tag}"
            for field in shape.fields:
                yield path, field.encode_name
                yield from _names_in(field.type, f"{path}.{field.encode_name}")
