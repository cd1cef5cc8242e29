//! Reads the outline of a struct or an enum: names, representation and generics.
//!
//! The compiler has parsed the item already, and the expansion infers the fields' types, so little
//! is left to read. That spares every user of `tenon` a parser, and a registry to fetch it from.

use proc_macro::{Delimiter, Group, Spacing, TokenStream, TokenTree};

pub struct Item {
    pub name: String,
    pub repr: Repr,
    pub generics: Vec<Generic>,
    /// The predicates of its `where` clause.
    pub predicates: String,
    pub body: Body,
}

#[derive(Default)]
pub struct Repr {
    pub is_c: bool,
    pub is_transparent: bool,
    pub integer: Option<String>,
    pub packed: Option<String>,
    pub is_aligned: bool,
}

pub struct Generic {
    pub name: String,
    /// With its bounds, and without its default.
    pub declaration: String,
    pub is_type: bool,
}

/// The fields of a tuple are named by their positions.
pub enum Body {
    Struct(Vec<String>),
    Enum(Vec<Variant>),
    Union,
}

pub struct Variant {
    pub name: String,
    pub fields: Vec<String>,
    pub discriminant: Option<String>,
}

type Tokens<'a> = &'a [TokenTree];

fn is(token: &TokenTree, text: &str) -> bool {
    !matches!(token, TokenTree::Group(_)) && token.to_string() == text
}

fn group(token: &TokenTree, delimiter: Delimiter) -> Option<&Group> {
    match token {
        TokenTree::Group(group) if group.delimiter() == delimiter => Some(group),
        _ => None,
    }
}

/// What a `macro_rules!` has put in is wrapped in a group without delimiters. An expression keeps
/// its wrapping, as parentheses.
fn tokens_of(stream: TokenStream) -> Vec<TokenTree> {
    let mut tokens = Vec::new();
    for token in stream {
        match group(&token, Delimiter::None).map(Group::stream) {
            Some(inner) if tokens.last().is_some_and(is_operator) => {
                tokens.push(Group::new(Delimiter::Parenthesis, inner).into());
            }
            Some(inner) => tokens.extend(tokens_of(inner)),
            None => tokens.push(token),
        }
    }
    tokens
}

fn is_operator(token: &TokenTree) -> bool {
    matches!(token, TokenTree::Punct(mark) if "=+-*/%^&|".contains(mark.as_char()))
}

fn text_of(tokens: Tokens) -> String {
    tokens.iter().cloned().collect::<TokenStream>().to_string()
}

/// The first `mark` outside any angle brackets.
fn find(tokens: Tokens, mark: &str) -> Option<usize> {
    let (mut depth, mut may_be_arrow) = (0, false);
    tokens.iter().position(|token| {
        let is_arrow = may_be_arrow && is(token, ">");
        may_be_arrow = is(token, "-")
            && matches!(token, TokenTree::Punct(dash) if dash.spacing() == Spacing::Joint);
        let is_found = depth == 0 && !is_arrow && is(token, mark);
        depth += i32::from(is(token, "<")) - i32::from(is(token, ">") && !is_arrow);
        is_found
    })
}

fn split(mut tokens: Tokens, comma: impl Fn(Tokens) -> Option<usize>) -> Vec<Tokens> {
    let mut parts = Vec::new();
    while !tokens.is_empty() {
        let end = comma(tokens).unwrap_or(tokens.len());
        parts.push(without_attributes(&tokens[..end]));
        tokens = tokens.get(end + 1..).unwrap_or_default();
    }
    parts
}

fn without_attributes(mut tokens: Tokens) -> Tokens {
    while tokens.first().is_some_and(|token| is(token, "#")) {
        tokens = &tokens[2..];
    }
    tokens
}

fn read_repr(attributes: Tokens) -> Repr {
    let mut repr = Repr::default();
    for attribute in attributes.iter().filter_map(|token| group(token, Delimiter::Bracket)) {
        let words = tokens_of(attribute.stream());
        let [name, TokenTree::Group(list)] = &words[..] else { continue };
        let list = if is(name, "repr") { tokens_of(list.stream()) } else { continue };
        for hint in split(&list, |tokens| find(tokens, ",")) {
            match &*hint[0].to_string() {
                "C" => repr.is_c = true,
                "transparent" => repr.is_transparent = true,
                "packed" => repr.packed = Some(hint.get(1).map_or("1".into(), |n| n.to_string())),
                "align" => repr.is_aligned = true,
                "Rust" => {}
                integer => repr.integer = Some(integer.into()),
            }
        }
    }
    repr
}

fn read_generic(tokens: Tokens) -> Generic {
    let declaration = text_of(&tokens[..find(tokens, "=").unwrap_or(tokens.len())]);
    let (name, is_type) = match &*tokens[0].to_string() {
        "'" => (text_of(&tokens[..2]), false),
        "const" => (tokens[1].to_string(), false),
        name => (name.into(), true),
    };
    Generic { name, declaration, is_type }
}

fn read_fields(list: &TokenTree) -> Vec<String> {
    let TokenTree::Group(list) = list else { return Vec::new() };
    let tokens = tokens_of(list.stream());
    let fields = split(&tokens, |tokens| find(tokens, ",")).into_iter().enumerate();
    let name = |(position, field): (usize, Tokens)| match find(field, ":") {
        Some(colon) if list.delimiter() == Delimiter::Brace => field[colon - 1].to_string(),
        _ => position.to_string(),
    };
    fields.map(name).collect()
}

/// In a discriminant `<` is an operator, unless it follows `::`.
fn end_of_variant(tokens: Tokens) -> Option<usize> {
    let mut at = 0;
    while !is(tokens.get(at)?, ",") {
        let opens = at > 0 && is(&tokens[at - 1], ":") && is(&tokens[at], "<");
        at += if opens { find(&tokens[at + 1..], ">")? + 2 } else { 1 };
    }
    Some(at)
}

fn read_variant(tokens: Tokens) -> Variant {
    Variant {
        name: tokens[0].to_string(),
        fields: tokens.get(1).map(read_fields).unwrap_or_default(),
        discriminant: find(tokens, "=").map(|at| text_of(&tokens[at + 1..])),
    }
}

fn read_body(keyword: &TokenTree, list: &TokenTree) -> Body {
    match list {
        _ if is(keyword, "struct") => Body::Struct(read_fields(list)),
        TokenTree::Group(list) if is(keyword, "enum") => {
            let tokens = tokens_of(list.stream());
            Body::Enum(split(&tokens, end_of_variant).into_iter().map(read_variant).collect())
        }
        _ => Body::Union,
    }
}

pub fn read(input: TokenStream) -> Option<Item> {
    let tokens = tokens_of(input);
    let is_keyword = |token| ["struct", "enum", "union"].iter().any(|word| is(token, word));
    let (attributes, rest) = tokens.split_at(tokens.iter().position(is_keyword)?);
    let [keyword, name, rest @ .., last] = rest else { return None };
    let (generics, rest) = match rest {
        [open, rest @ ..] if is(open, "<") => {
            let end = find(rest, ">")?;
            (split(&rest[..end], |tokens| find(tokens, ",")), &rest[end + 1..])
        }
        _ => (Vec::new(), rest),
    };
    let tuple = rest.first().filter(|token| group(token, Delimiter::Parenthesis).is_some());
    Some(Item {
        name: name.to_string(),
        repr: read_repr(attributes),
        generics: generics.into_iter().map(read_generic).collect(),
        predicates: find(rest, "where").map(|at| text_of(&rest[at + 1..])).unwrap_or_default(),
        body: read_body(keyword, tuple.unwrap_or(last)),
    })
}
