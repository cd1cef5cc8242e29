//! There is no syntax tree and no type checker. The parser calls Tenon as it reads, and Tenon checks
//! the types.

use crate::tokens::{Token, Tokens};
use tenon::{Attributes, Block, Builder, Comparison, Context, Error, Function, Kind, Location};
use tenon::{Mode, Module, Op, Place, RecordOptions, Result, Type, Value};

const DEEPEST_NESTING: u32 = 200;
pub const SCRIPT: &str = "peg script";

#[derive(Clone, Copy)]
pub enum Meaning {
    Type(Type),
    Function(Type),
    Variable(Place),
}

enum Operator {
    Compare(Comparison),
    Arithmetic(Op),
}

/// With its precedence.
fn operator(text: &str) -> Option<(u32, Operator)> {
    use Operator::{Arithmetic, Compare};
    Some(match text {
        "==" => (1, Compare(Comparison::Eq)),
        "!=" => (1, Compare(Comparison::Ne)),
        "<" => (1, Compare(Comparison::Lt)),
        "<=" => (1, Compare(Comparison::Le)),
        ">" => (1, Compare(Comparison::Gt)),
        ">=" => (1, Compare(Comparison::Ge)),
        "+" => (2, Arithmetic(Op::Add)),
        "-" => (2, Arithmetic(Op::Sub)),
        "*" => (3, Arithmetic(Op::Mul)),
        "/" => (3, Arithmetic(Op::Div)),
        "%" => (3, Arithmetic(Op::Rem)),
        _ => return None,
    })
}

pub struct Peg {
    pub cx: Context,
    pub m: Module,
    pub tokens: Tokens,
    /// A stack; the newest wins.
    pub names: Vec<(String, Meaning)>,
    nesting: u32,
}

// ---- Tokens and names ----

impl Peg {
    pub fn new(path: &str) -> Result<Peg> {
        let cx = Context::new();
        let types = [("int", cx.int(64)?), ("float", cx.float(64)?), ("bool", cx.bool()?)];
        Ok(Peg {
            m: Module::new(&cx, "program")?,
            tokens: Tokens::new(Location { file: cx.source_file(path)?, line: 1, column: 1 }),
            names: types.map(|(name, ty)| (name.into(), Meaning::Type(ty))).into(),
            nesting: 0,
            cx,
        })
    }

    fn fail<T>(&self, token: &Token, problem: &str) -> Result<T> {
        let Location { file, line, column } = token.at;
        let path = self.cx.source_path(file).unwrap_or_default();
        let text = if token.text.is_empty() { "the end" } else { &token.text };
        Err(Error::new(format!("{path}:{line}:{column}: {problem} '{text}'")))
    }

    fn expect(&mut self, text: &str) -> Result<()> {
        if self.tokens.accept(text) {
            return Ok(());
        }
        self.fail(&self.tokens.current, &format!("expected '{text}' before"))
    }

    /// Items with commas between them, up to `end`.
    fn list<T>(&mut self, end: &str, item: impl Fn(&mut Peg) -> Result<T>) -> Result<Vec<T>> {
        let mut items = Vec::new();
        while !self.tokens.accept(end) {
            if !items.is_empty() {
                self.expect(",")?;
            }
            items.push(item(self)?);
        }
        Ok(items)
    }

    fn nested<T>(&mut self, read: impl FnOnce(&mut Peg) -> Result<T>) -> Result<T> {
        if self.nesting == DEEPEST_NESTING {
            return self.fail(&self.tokens.current, "too deeply nested at");
        }
        self.nesting += 1;
        let result = read(self);
        self.nesting -= 1;
        result
    }

    fn word(&mut self) -> Result<Token> {
        if !self.tokens.current.text.starts_with(|first: char| first.is_ascii_alphabetic()) {
            return self.fail(&self.tokens.current, "expected a name before");
        }
        Ok(self.tokens.take())
    }

    fn look_up(&self, token: &Token) -> Result<Meaning> {
        match self.names.iter().rfind(|(name, _)| *name == token.text) {
            Some(&(_, meaning)) => Ok(meaning),
            None => self.fail(token, "unknown name"),
        }
    }

    /// ": Type"
    fn annotation(&mut self) -> Result<Type> {
        self.expect(":")?;
        let token = self.word()?;
        match self.look_up(&token)? {
            Meaning::Type(ty) => Ok(ty),
            _ => self.fail(&token, "not a type:"),
        }
    }

    /// One that this module does not define is an import. The prefix keeps C's names apart.
    fn function_named(&self, name: &Token, signature: Type) -> Result<Function> {
        self.m.find_or_declare(&format!("peg_{}", name.text), signature)
    }
}

// ---- Expressions ----

impl Peg {
    fn number(&mut self, b: &Builder) -> Result<Value> {
        let token = self.tokens.take();
        b.set_location(token.at)?;
        match (token.text.parse::<i64>(), token.text.parse::<f64>()) {
            (Ok(whole), _) => Ok(b.value(whole)?.erase()),
            (_, Ok(real)) if token.text.contains('.') && real.is_finite() => {
                Ok(b.value(real)?.erase())
            }
            _ => self.fail(&token, "not a number that Peg can hold:"),
        }
    }

    fn arguments(&mut self, b: &Builder, callee: &Token) -> Result<Vec<Value>> {
        self.expect("(")?;
        let arguments = self.list(")", |p| p.expression(b, 0))?;
        b.set_location(callee.at).map(|()| arguments)
    }

    /// `Vec(1.0, 2.0)` makes a struct, and `float(1)` converts.
    fn construct(&self, b: &Builder, ty: Type, arguments: &[Value]) -> Result<Value> {
        match arguments {
            &[only] if self.cx.kind_of(ty)? != Kind::Struct => b.cast(Mode::Checked, ty, only),
            _ => b.make_aggregate(ty, arguments),
        }
    }

    /// A variable or a call, and any fields of it. A call's place is const, so it cannot be assigned.
    fn place(&mut self, b: &Builder) -> Result<Place> {
        let token = self.word()?;
        let mut whole = match self.look_up(&token)? {
            Meaning::Variable(place) => place,
            Meaning::Type(ty) => {
                let arguments = self.arguments(b, &token)?;
                b.value_place(self.construct(b, ty, &arguments)?)?.erase()
            }
            Meaning::Function(signature) => {
                let arguments = self.arguments(b, &token)?;
                b.value_place(b.call(self.function_named(&token, signature)?, &arguments)?)?.erase()
            }
        };
        while self.tokens.accept(".") {
            let field = self.word()?;
            b.set_location(field.at)?;
            whole = b.field(whole, &field.text)?;
        }
        Ok(whole)
    }

    fn operand(&mut self, b: &Builder) -> Result<Value> {
        if self.tokens.current.text.starts_with(|first: char| first.is_ascii_digit()) {
            self.number(b)
        } else if self.tokens.accept("-") {
            b.negate(Mode::Checked, self.expression(b, 4)?)
        } else if self.tokens.accept("(") {
            let inner = self.expression(b, 0)?;
            self.expect(")").map(|()| inner)
        } else {
            b.load(self.place(b)?)
        }
    }

    fn expression(&mut self, b: &Builder, least_precedence: u32) -> Result<Value> {
        self.nested(|p| {
            let mut left = p.operand(b)?;
            while let Some((precedence, operator)) =
                operator(&p.tokens.current.text).filter(|found| found.0 >= least_precedence)
            {
                let at = p.tokens.take().at;
                let right = p.expression(b, precedence + 1)?;
                b.set_location(at)?;
                left = match operator {
                    Operator::Compare(comparison) => b.compare(comparison, left, right)?,
                    Operator::Arithmetic(op) => b.binary(op, Mode::Checked, left, right)?,
                };
            }
            Ok(left)
        })
    }
}

// ---- Statements ----

impl Peg {
    fn variable(&mut self, b: &Builder, name: Token, value: Value) -> Result<()> {
        let place = b.variable(&name.text, value)?;
        self.names.push((name.text, Meaning::Variable(place)));
        Ok(())
    }

    fn block(&mut self, b: &Builder) -> Result<()> {
        let outer_names = self.names.len();
        self.expect("{")?;
        b.scope_begin()?;
        while !self.tokens.accept("}") {
            self.nested(|p| p.statement(b))?;
        }
        self.names.truncate(outer_names);
        b.scope_end()
    }

    /// "condition { ... }". The block goes on to `after`, and the builder to the other case.
    fn guarded_block(&mut self, b: &Builder, after: Block) -> Result<()> {
        let (if_true, if_false) = (b.block_new()?, b.block_new()?);
        b.branch(self.expression(b, 0)?, if_true, if_false)?;
        b.position(if_true)?;
        self.block(b)?;
        b.jump(after)?;
        b.position(if_false)
    }

    fn if_statement(&mut self, b: &Builder) -> Result<()> {
        let after = b.block_new()?;
        self.guarded_block(b, after)?;
        if self.tokens.accept("else") {
            self.block(b)?;
        }
        b.jump(after)?;
        b.position(after)
    }

    fn while_statement(&mut self, b: &Builder) -> Result<()> {
        let test = b.block_new()?;
        b.jump(test)?;
        b.position(test)?;
        self.guarded_block(b, test)
    }

    fn simple_statement(&mut self, b: &Builder) -> Result<()> {
        if self.tokens.accept("let") {
            let name = self.word()?;
            self.expect("=")?;
            let value = self.expression(b, 0)?;
            self.variable(b, name, value)?;
        } else if self.tokens.accept("print") {
            b.print_line(self.expression(b, 0)?)?;
        } else if self.tokens.accept("return") {
            b.ret(if self.tokens.is(";") { b.void_value()? } else { self.expression(b, 0)? })?;
            b.position(b.block_new()?)?; // nothing reaches it, so Tenon leaves it out
        } else {
            let target = self.place(b)?;
            if self.tokens.accept("=") {
                b.store(target, self.expression(b, 0)?)?;
            }
        }
        self.expect(";")
    }

    fn statement(&mut self, b: &Builder) -> Result<()> {
        b.set_location(self.tokens.current.at)?;
        if self.tokens.accept("if") {
            self.if_statement(b)
        } else if self.tokens.accept("while") {
            self.while_statement(b)
        } else if self.tokens.is("{") {
            self.block(b)
        } else {
            self.simple_statement(b)
        }
    }
}

// ---- Declarations ----

impl Peg {
    /// "name: Type, name: Type" between the two marks.
    fn typed_names(&mut self, start: &str, end: &str) -> Result<Vec<(Token, Type)>> {
        self.expect(start)?;
        self.list(end, |p| Ok((p.word()?, p.annotation()?)))
    }

    fn struct_declaration(&mut self) -> Result<()> {
        let name = self.word()?;
        let options = RecordOptions { location: name.at, ..Default::default() };
        let record = self.cx.record(Kind::Struct, &name.text, options)?;
        for (field, ty) in self.typed_names("{", "}")? {
            self.cx.add_field(record, &field.text, ty)?;
        }
        self.names.push((name.text, Meaning::Type(record)));
        self.cx.finish_record(record)
    }

    fn function_declaration(&mut self, attributes: Attributes) -> Result<()> {
        let name = self.word()?;
        let (parameters, types): (Vec<_>, Vec<_>) = self.typed_names("(", ")")?.into_iter().unzip();
        let has_result = self.tokens.is(":");
        let result = if has_result { self.annotation()? } else { self.cx.void()? };
        let signature = self.cx.signature(result, &types)?;
        self.names.push((name.text.clone(), Meaning::Function(signature)));

        let function = self.function_named(&name, signature)?;
        self.m.add_attributes(function, attributes)?;
        self.m.set_source(function, &name.text, name.at)?;
        let b = self.m.begin(function)?;
        b.set_location(name.at)?;
        let outer_names = self.names.len();
        for (index, parameter) in (0..).zip(parameters) {
            self.variable(&b, parameter, b.param(index)?)?;
        }
        self.block(&b)?;
        self.names.truncate(outer_names);
        if has_result { b.panic("the function ended without a result") } else { b.ret_void() }?;
        b.end()
    }

    /// False if what comes next is a statement.
    pub fn declaration(&mut self, attributes: Attributes) -> Result<bool> {
        if self.tokens.accept("struct") {
            self.struct_declaration().map(|()| true)
        } else if self.tokens.accept("fn") {
            self.function_declaration(attributes).map(|()| true)
        } else {
            Ok(false)
        }
    }

    /// Statements outside any function become one that has no parameters and no result.
    pub fn begin_script(&self) -> Result<Builder> {
        let script = self.m.function::<fn()>(SCRIPT)?;
        self.m.set_source(script, "script", self.tokens.current.at)?;
        self.m.begin(script.erase())
    }

    pub fn script_statement(&mut self, b: &Builder) -> Result<()> {
        if self.tokens.is("let") {
            return self.fail(&self.tokens.current, "a block must enclose");
        }
        self.statement(b)
    }
}
