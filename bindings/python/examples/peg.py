"""Peg, the language of docs/tutorial.md: structs, functions and a REPL.

    python3 peg.py               reads from standard input, and runs each item as it ends
    python3 peg.py FILE OUTPUT   compiles the file to an executable with debug information

There is no syntax tree and no type checker. The parser calls Tenon as it reads, and Tenon checks
the types.
"""

import ctypes
import operator
import re
import sys
from collections import ChainMap
from pathlib import Path
from typing import Any, Iterator, NamedTuple

import tenon
from tenon import Builder, Expression, Kind, Location, Place, Type

TOKEN = re.compile(r"\s+|#.*|(\d(?:[^\W_]|\.)*|\w+|[=!<>]=|.)")
# Each with its precedence. Python's own % rounds down, and Peg's does not.
OPERATORS: dict[str, tuple[int, Any]] = {
    "==": (1, operator.eq), "!=": (1, operator.ne), "<": (1, operator.lt), "<=": (1, operator.le),
    ">": (1, operator.gt), ">=": (1, operator.ge), "+": (2, operator.add), "-": (2, operator.sub),
    "*": (3, operator.mul), "/": (3, operator.truediv), "%": (3, None)}


class Token(NamedTuple):
    text: str  # empty at the end of the input
    at: Location


class PegError(Exception):
    def __init__(self, problem: str, token: Token) -> None:
        where = ":".join(map(str, token.at))
        super().__init__(f"{where}: {problem} '{token.text or 'the end'}'")


def tokens_of(text: str, path: str, first_line: int) -> Iterator[Token]:
    number = first_line
    for number, line in enumerate(text.split("\n"), first_line):
        for found in TOKEN.finditer(line):
            if found[1]:
                yield Token(found[1], Location(path, number, found.start() + 1))
    while True:
        yield Token("", Location(path, number, 1))


class Peg:
    m: tenon.Module
    b: Builder

    def __init__(self) -> None:
        self.cx = cx = tenon.Context()
        # A name is a type, a function's signature, or a variable.
        self.names: ChainMap[str, Type | Place] = ChainMap(
            {"int": cx.i64, "float": cx.f64, "bool": cx.bool})

    # ---- Tokens and names ----

    def start_reading(self, text: str, path: str, line: int = 1) -> None:
        self.tokens = tokens_of(text, path, line)
        self.token = next(self.tokens)

    def take(self) -> Token:
        taken, self.token = self.token, next(self.tokens)
        return taken

    def accept(self, text: str) -> bool:
        return self.token.text == text and bool(self.take())

    def expect(self, text: str) -> None:
        if not self.accept(text):
            raise PegError(f"expected '{text}' before", self.token)

    def items(self, start: str, end: str) -> Iterator[None]:
        """Pauses at each item of a list with commas."""
        self.expect(start)
        is_first = True
        while not self.accept(end):
            if not is_first:
                self.expect(",")
            is_first = False
            yield

    def word(self) -> Token:
        if not re.match("[A-Za-z]", self.token.text):
            raise PegError("expected a name before", self.token)
        return self.take()

    def look_up(self, name: Token) -> Type | Place:
        if name.text not in self.names:
            raise PegError("unknown name", name)
        return self.names[name.text]

    def annotation(self) -> Type:
        self.expect(":")
        found = self.look_up(name := self.word())
        if not isinstance(found, Type) or found.kind == Kind.FUNCTION:
            raise PegError("not a type:", name)
        return found

    def function_named(self, name: Token, signature: Type) -> tenon.Func:
        """One that this module does not define is an import. The prefix keeps C's names apart."""
        return self.m.find_or_declare(f"peg_{name.text}", signature)

    # ---- Expressions ----

    def number(self) -> Expression:
        token = self.take()
        self.b.set_location(token.at)
        try:
            if "." in token.text:
                return self.b.value(float, float(token.text))
            return self.b.value(int, int(token.text))
        except ValueError:
            raise PegError("not a number that Peg can hold:", token) from None

    def call(self, name: Token, type: Type) -> Expression:
        """`f(1, 2)` calls a function, `Vec(1.0, 2.0)` makes a struct, and `float(1)` converts."""
        arguments = [self.expression() for _ in self.items("(", ")")]
        self.b.set_location(name.at)
        if type.kind == Kind.FUNCTION:
            return self.b.call(self.function_named(name, type), arguments)
        if type.kind == Kind.STRUCT or len(arguments) != 1:
            return self.b.make_aggregate(type, arguments)
        return arguments[0].cast(type)

    def place(self) -> Place:
        """A variable or a call, and any fields of it. A call's place is const."""
        found = self.look_up(name := self.word())
        whole = found if isinstance(found, Place) else self.b.value_place(self.call(name, found))
        while self.accept("."):
            field = self.word()
            self.b.set_location(field.at)
            whole = self.b.field(whole, field.text)
        return whole

    def operand(self) -> Expression:
        if self.token.text[:1].isdigit():
            return self.number()
        if self.accept("-"):
            return -self.expression(4)
        if not self.accept("("):
            return self.place().load()
        inner = self.expression()
        self.expect(")")
        return inner

    def expression(self, least_precedence: int = 1) -> Expression:
        left = self.operand()
        while (found := OPERATORS.get(self.token.text)) and found[0] >= least_precedence:
            at = self.take().at
            right = self.expression(found[0] + 1)
            self.b.set_location(at)
            left = (found[1] or self.b.rem)(left, right)
        return left

    # ---- Statements ----

    def variable(self, name: Token, value: Expression) -> None:
        self.names[name.text] = self.b.var(value.type, value, name.text)

    def block(self) -> None:
        self.expect("{")
        self.names = self.names.new_child()
        with self.b.scope():
            while not self.accept("}"):
                self.statement()
        self.names = self.names.parents

    def simple_statement(self) -> None:
        b = self.b
        if self.accept("let"):
            name = self.word()
            self.expect("=")
            self.variable(name, self.expression())
        elif self.accept("print"):
            b.print_line(self.expression())
        elif self.accept("return"):
            b.ret(b.void_value() if self.token.text == ";" else self.expression())
            b.position(b.block_new())  # nothing reaches it, so Tenon leaves it out
        else:
            target = self.place()
            if self.accept("="):
                target.store(self.expression())
        self.expect(";")

    def statement(self) -> None:
        self.b.set_location(self.token.at)
        if self.accept("if"):
            with self.b.if_(self.expression()):
                self.block()
            if self.accept("else"):
                with self.b.else_():
                    self.block()
        elif self.accept("while"):
            with self.b.while_(self.expression):
                self.block()
        elif self.token.text == "{":
            self.block()
        else:
            self.simple_statement()

    def script_statement(self, script: Builder) -> None:
        if self.token.text == "let":
            raise PegError("a block must enclose", self.token)
        self.b = script
        self.statement()

    # ---- Declarations ----

    def struct_declaration(self) -> None:
        name = self.word()
        fields = [(self.word().text, self.annotation()) for _ in self.items("{", "}")]
        self.names[name.text] = self.cx.struct(name.text, fields, "auto")

    def function_declaration(self, attributes: int) -> None:
        name = self.word()
        params = [(self.word(), self.annotation()) for _ in self.items("(", ")")]
        result = self.annotation() if self.token.text == ":" else self.cx.void
        signature = self.names[name.text] = self.cx.signature(result, [type for _, type in params])
        function = self.function_named(name, signature)
        self.m.set_source(function, name.text, name.at)
        with self.m.function(function, attributes=attributes) as self.b:
            self.b.set_location(name.at)
            self.names = self.names.new_child()
            for (param, _), value in zip(params, self.b.params):
                self.variable(param, value)
            self.block()
            self.names = self.names.parents
            if result != self.cx.void:
                self.b.panic("the function ended without a result")

    def declaration(self, attributes: int = 0) -> bool:
        """False if what comes next is a statement."""
        if self.accept("struct"):
            self.struct_declaration()
        elif self.accept("fn"):
            self.function_declaration(attributes)
        else:
            return False
        return True

    # ---- The REPL: a module for each item ----

    def run_item(self, jit: tenon.Jit) -> None:
        with self.cx.module("item") as self.m:
            if self.declaration(tenon.FuncAttribute.REPLACEABLE):
                jit.add(self.m)
                return
            with self.m.function("peg script", self.cx.void) as script:
                self.script_statement(script)
            with jit.add(self.m) as code:
                code["peg script"]()

    def run_repl(self) -> None:
        """After an error all is as it was before the item, and the rest of the text is skipped."""
        jit, text, first_line = self.cx.jit(), "", 1
        for number, line in enumerate(sys.stdin, 1):
            text += line.removeprefix("\ufeff")
            code = re.sub("#.*", "", text)
            if code.count("{") <= code.count("}"):
                self.run_items(jit, text, first_line)
                text, first_line = "", number + 1
        self.run_items(jit, text, first_line)

    def run_items(self, jit: tenon.Jit, text: str, first_line: int) -> None:
        self.start_reading(text, "input", first_line)
        while self.token.text:
            names = self.names.copy()
            try:
                self.run_item(jit)
            except (PegError, tenon.Error, RecursionError) as error:
                self.names = names
                print(error, file=sys.stderr)
                return
            finally:
                ctypes.CDLL(None).fflush(None)  # `print` writes to C's standard output

    # ---- The compiler: one module for the whole file ----

    def compile(self, source: str, output: str) -> None:
        self.start_reading(Path(source).read_text("utf-8-sig"), source)
        self.m = self.cx.module("program")
        with self.m.function("main", ctypes.c_int) as script:
            while self.token.text:
                if not self.declaration():
                    self.script_statement(script)
            script.ret(0)
        self.m.emit("executable", output, debug_info=True)


def main(arguments: list[str]) -> str | None:
    if len(arguments) not in (0, 2):
        return "usage: peg.py [FILE OUTPUT]"
    try:
        Peg().compile(*arguments) if arguments else Peg().run_repl()
    except (PegError, tenon.Error, RecursionError, OSError, UnicodeError) as error:
        return str(error)
    return None


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
