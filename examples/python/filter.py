"""Compiles a filter expression over an array of C structs, and runs it, with ctypes alone.

    python3 filter.py path/to/libtenon.so ["price * quantity > 100 and not cancelled"]
"""

import ast
import ctypes as c
import sys
from typing import Any, Callable

# ---- The binding: one line for each call that is used ----


class Handle(c.Structure):
    """tn_type, tn_value, tn_place, tn_block and tn_func all have this shape."""

    _fields_ = [("owner", c.c_uint32), ("index", c.c_uint32)]


class FieldSpec(c.Structure):
    _fields_ = [("name", c.c_char_p), ("type", Handle)]


class Error(c.Structure):
    _fields_ = [("code", c.c_int), ("message", c.c_char_p)]


H, P, TEXT, INT, SIZE = Handle, c.c_void_p, c.c_char_p, c.c_int, c.c_size_t
PROTOTYPES: dict[str, list[Any]] = {  # the result, then the parameters
    "context_new": [P, P], "context_release": [None, P], "context_error": [c.POINTER(Error), P],
    "module_new": [P, P, TEXT], "module_release": [None, P], "declare": [H, P, TEXT, H],
    "bool": [H, P], "int": [H, P, INT], "uint": [H, P, INT], "float": [H, P, INT], "usize": [H, P],
    "struct": [H, P, TEXT, INT, P, SIZE], "pointer": [H, P, H, INT], "kind_of": [INT, P, H],
    "signature": [H, P, H, P, SIZE, INT], "begin": [P, P, H], "end": [c.c_bool, P],
    "param": [H, P, INT], "value_type": [H, P, H], "int_value": [H, P, H, c.c_int64],
    "float_value": [H, P, H, c.c_double], "bool_value": [H, P, c.c_bool],
    "local": [H, P, H, TEXT], "load": [H, P, H], "store": [None, P, H, H], "index": [H, P, H, H],
    "field": [H, P, H, TEXT], "binary": [H, P, INT, INT, H, H],
    "compare": [H, P, INT, H, H], "cast": [H, P, INT, H, H],
    "block_new": [H, P], "position": [None, P, H], "jump": [None, P, H],
    "branch": [None, P, H, H, H], "return": [None, P, H],
    "jit_new": [P, P, P], "jit_add": [P, P, P], "jit_release": [None, P],
    "code_function": [P, P, TEXT, H], "code_release": [None, P],
}
LAYOUT_C, KIND_FLOAT, CONST, MANY, WRAPPING, ADD, LESS = 1, 4, 1, 4, 2, 0, 2
ARITHMETIC: dict[type, int] = {ast.Add: 0, ast.Sub: 1, ast.Mult: 2, ast.Div: 3}
LOGIC: dict[type, int] = {ast.And: 10, ast.Or: 11}
COMPARISONS: dict[type, int] = {
    ast.Eq: 0, ast.NotEq: 1, ast.Lt: 2, ast.LtE: 3, ast.Gt: 4, ast.GtE: 5}


def load_tenon(path: str) -> c.CDLL:
    library = c.CDLL(path)
    for name, (result, *parameters) in PROTOTYPES.items():
        function = getattr(library, f"tn_{name}")
        function.restype, function.argtypes = result, parameters
    return library


# ---- The compiler ----


class Filter:
    """Calling it with a ctypes array of `row` gives the positions of the rows that match."""

    def __init__(self, tenon: c.CDLL, row: type[c.Structure], expression: str) -> None:
        self.tenon, self.code = tenon, None
        self.cx = tenon.tn_context_new(None)
        module, jit = tenon.tn_module_new(self.cx, b"filter"), tenon.tn_jit_new(self.cx, None)
        try:
            signature = self.signature(row)
            self.b = tenon.tn_begin(module, tenon.tn_declare(module, b"filter", signature))
            self.loop(ast.parse(expression, mode="eval").body)
            self.code = tenon.tn_jit_add(jit, module)
            address = tenon.tn_code_function(self.code, b"filter", signature)
            if not address:
                raise ValueError(tenon.tn_context_error(self.cx).contents.message.decode())
            self.run: Callable[..., int] = c.CFUNCTYPE(SIZE, c.POINTER(row), SIZE, P)(address)
        finally:  # The code keeps what it needs.
            tenon.tn_jit_release(jit)
            tenon.tn_module_release(module)
            tenon.tn_context_release(self.cx)

    def __del__(self) -> None:
        self.tenon.tn_code_release(self.code)

    def __call__(self, rows: "c.Array[Any]") -> list[int]:
        positions = (SIZE * len(rows))()
        return list(positions[:self.run(rows, len(rows), positions)])

    def scalar(self, c_type: Any) -> Any:
        """ctypes names each scalar by the letter that the struct module has for it."""
        tenon, letter, bits = self.tenon, c_type._type_, 8 * c.sizeof(c_type)
        if letter == "?":
            return tenon.tn_bool(self.cx)
        if letter in "fd":
            return tenon.tn_float(self.cx, bits)
        return (tenon.tn_int if letter.islower() else tenon.tn_uint)(self.cx, bits)

    def signature(self, row: type[c.Structure]) -> Any:
        """fn (rows: [*]const Row, count: usize, positions: [*]usize) usize"""
        tenon, cx, usize = self.tenon, self.cx, self.tenon.tn_usize(self.cx)
        fields = [FieldSpec(field[0].encode(), self.scalar(field[1])) for field in row._fields_]
        record = tenon.tn_struct(cx, row.__name__.encode(), LAYOUT_C,
                                 (FieldSpec * len(fields))(*fields), len(fields))
        parameters = (Handle * 3)(tenon.tn_pointer(cx, record, CONST | MANY), usize,
                                  tenon.tn_pointer(cx, usize, MANY))
        return tenon.tn_signature(cx, usize, parameters, 3, 0)

    def loop(self, condition: ast.expr) -> None:
        tenon, b, usize = self.tenon, self.b, self.tenon.tn_usize(self.cx)
        rows, count, positions = (tenon.tn_param(b, i) for i in range(3))
        at, found = (tenon.tn_local(b, usize, None) for _ in range(2))
        test, body, keep, done = (tenon.tn_block_new(b) for _ in range(4))

        def advance(counter: Handle) -> Any:
            before, one = tenon.tn_load(b, counter), tenon.tn_int_value(b, usize, 1)
            tenon.tn_store(b, counter, tenon.tn_binary(b, ADD, WRAPPING, before, one))
            return before

        for counter in (at, found):
            tenon.tn_store(b, counter, tenon.tn_int_value(b, usize, 0))
        tenon.tn_jump(b, test)
        tenon.tn_position(b, test)
        tenon.tn_branch(b, tenon.tn_compare(b, LESS, tenon.tn_load(b, at), count), body, done)
        tenon.tn_position(b, body)
        position = advance(at)
        self.row = tenon.tn_index(b, rows, position)
        tenon.tn_branch(b, self.value(condition), keep, test)
        tenon.tn_position(b, keep)
        tenon.tn_store(b, tenon.tn_index(b, positions, advance(found)), position)
        tenon.tn_jump(b, test)
        tenon.tn_position(b, done)
        tenon.tn_return(b, tenon.tn_load(b, found))
        tenon.tn_end(b)

    def kind(self, value: Handle) -> Any:
        return self.tenon.tn_kind_of(self.cx, self.tenon.tn_value_type(self.b, value))

    def numbers(self, left: ast.expr, right: ast.expr, as_floats: bool = False) -> list[Any]:
        """Both as i64, or as f64 if either is a float. Tenon converts nothing by itself."""
        tenon, values = self.tenon, [self.value(left), self.value(right)]
        as_floats = as_floats or KIND_FLOAT in map(self.kind, values)
        common = (tenon.tn_float if as_floats else tenon.tn_int)(self.cx, 64)
        return [tenon.tn_cast(self.b, WRAPPING, common, value) for value in values]

    def value(self, node: ast.expr) -> Any:
        tenon, b = self.tenon, self.b
        match node:
            case ast.Name(id=name):
                return tenon.tn_load(b, tenon.tn_field(b, self.row, name.encode()))
            case ast.Constant(value=bool(truth)):
                return tenon.tn_bool_value(b, truth)
            case ast.Constant(value=int(whole)) if whole < 2**63:
                return tenon.tn_int_value(b, tenon.tn_int(self.cx, 64), whole)
            case ast.Constant(value=float(real)):
                return tenon.tn_float_value(b, tenon.tn_float(self.cx, 64), real)
            case ast.UnaryOp(op=ast.Not(), operand=operand):
                zero = ast.Constant(0)
                return tenon.tn_compare(b, COMPARISONS[ast.Eq], *self.numbers(operand, zero))
            case ast.UnaryOp(op=ast.USub(), operand=operand):
                return self.value(ast.BinOp(ast.Constant(0), ast.Sub(), operand))
            case ast.BinOp(left=left, op=op, right=right) if type(op) in ARITHMETIC:
                operands = self.numbers(left, right, isinstance(op, ast.Div))
                return tenon.tn_binary(b, ARITHMETIC[type(op)], WRAPPING, *operands)
            case ast.Compare(left=left, ops=[order], comparators=[right]) if (
                    type(order) in COMPARISONS):
                return tenon.tn_compare(b, COMPARISONS[type(order)], *self.numbers(left, right))
            case ast.BoolOp(op=logic, values=[first, *others]):
                result = self.value(first)
                for other in others:
                    result = tenon.tn_binary(b, LOGIC[type(logic)], WRAPPING, result,
                                             self.value(other))
                return result
        raise ValueError(f"a filter cannot hold '{ast.unparse(node)}'")


# ---- Using it ----


class Order(c.Structure):
    _fields_ = [("id", c.c_uint16), ("price", c.c_double), ("quantity", c.c_int32),
                ("cancelled", c.c_bool)]


def main(library: str, *expressions: str) -> None:
    tenon = load_tenon(library)
    orders = (Order * 5)(Order(11, 9.5, 20, False), Order(12, 250, 1, True), Order(13, 3, 4, False),
                         Order(14, 60, 2, False), Order(15, 99.5, -1, False))
    for expression in expressions or ["price * quantity > 100 and not cancelled",
                                      "quantity < 0 or id / 2 == 6.5", "colour == 1"]:
        try:
            matches = Filter(tenon, Order, expression)(orders)
            print(f"{expression}: orders {[orders[i].id for i in matches]}")
        except (SyntaxError, ValueError, RecursionError) as error:
            print(f"{expression}: {error}")


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    try:
        main(*sys.argv[1:])
    except OSError as error:
        sys.exit(str(error))
