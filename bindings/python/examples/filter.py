"""Compiles a filter expression over an array of C structs, and runs it.

    python3 filter.py ["price * quantity > 100 and not cancelled"]
"""

import array
import ast
import ctypes
import functools
import operator
import sys
from typing import Any

import tenon

OPERATORS: dict[type, Any] = {
    ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.Div: operator.truediv,
    ast.Eq: operator.eq, ast.NotEq: operator.ne, ast.Lt: operator.lt, ast.LtE: operator.le,
    ast.Gt: operator.gt, ast.GtE: operator.ge, ast.And: operator.and_, ast.Or: operator.or_}


def build(b: tenon.Builder, row: tenon.Place, node: ast.expr) -> Any:
    """Tenon converts nothing by itself, so here every number becomes a float."""
    match node:
        case ast.Name(id=name):
            field = row[name]
            return field if field.type.kind == tenon.Kind.BOOL else field.cast(float)
        case ast.Constant(value=int() | float() as number):
            return b.value(bool if isinstance(number, bool) else float, number)
        case ast.UnaryOp(op=ast.Not(), operand=operand):
            return ~build(b, row, operand)
        case ast.UnaryOp(op=ast.USub(), operand=operand):
            return -build(b, row, operand)
        case (ast.BinOp(left=left, op=op, right=right) |
              ast.Compare(left=left, ops=[op], comparators=[right])) if type(op) in OPERATORS:
            return OPERATORS[type(op)](build(b, row, left), build(b, row, right))
        case ast.BoolOp(op=logic, values=values):
            operands = [build(b, row, each) for each in values]
            return functools.reduce(OPERATORS[type(logic)], operands)
    raise ValueError(f"a filter cannot hold '{ast.unparse(node)}'")


def compile_filter(row: tenon.TypeLike, expression: str) -> Any:
    """The function takes rows and room for their positions, and returns how many match."""
    cx = tenon.Context()
    m = cx.module("filter")
    with m.function("filter", cx.u64, [cx.slice(row, const=True), cx.slice(cx.u64)]) as b:
        rows, positions = b.params
        found = b.var(cx.u64, 0)
        with b.range(rows.len) as i:
            with b.if_(build(b, rows[i], ast.parse(expression, mode="eval").body)):
                positions[found] = i
                found += 1
        b.ret(found)
    return m.compile(optimization=1)["filter"]


class Order(ctypes.Structure):
    _fields_ = [("id", ctypes.c_uint16), ("price", ctypes.c_double), ("quantity", ctypes.c_int32),
                ("cancelled", ctypes.c_bool)]


def main(expressions: list[str]) -> None:
    orders = (Order * 5)(Order(11, 9.5, 20, False), Order(12, 250, 1, True), Order(13, 3, 4, False),
                         Order(14, 60, 2, False), Order(15, 99.5, -1, False))
    positions = array.array("Q", [0] * len(orders))
    for expression in expressions:
        try:
            count = compile_filter(Order, expression)(orders, positions)
            print(f"{expression}: orders {[orders[i].id for i in positions[:count]]}")
        except tenon.Error as error:
            print(f"{expression}: {error.text}")
        except (SyntaxError, ValueError, RecursionError) as error:
            print(f"{expression}: {error}")


if __name__ == "__main__":
    main(sys.argv[1:] or ["price * quantity > 100 and not cancelled",
                          "quantity < 0 or id / 2 == 6.5", "colour == 1"])
