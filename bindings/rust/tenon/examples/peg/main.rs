//! Peg, the language of docs/tutorial.md, with structs, functions and a REPL.
//!
//!   peg               reads from standard input, and runs each item as it ends
//!   peg FILE OUTPUT   compiles the file to an executable with debug information

mod compiler;
mod tokens;

use compiler::{Peg, SCRIPT};
use std::error::Error;
use std::io::BufRead;
use std::process::ExitCode;
use tenon::{Attributes, CompileOptions, Format, Jit, Module};

type Outcome = Result<(), Box<dyn Error>>;

// ---- The REPL: a module for each item ----

fn run_item(p: &mut Peg, jit: &Jit) -> tenon::Result<()> {
    p.m = Module::new(&p.cx, "item")?;
    if p.declaration(Attributes::REPLACEABLE)? {
        jit.add(&p.m)?.keep();
        return Ok(());
    }
    let b = p.begin_script()?;
    p.script_statement(&b)?;
    b.ret_void()?;
    b.end()?;
    let script = jit.add(&p.m)?.function::<fn()>(SCRIPT)?;
    // SAFETY: Peg has no pointers, and its arithmetic is checked. An overflow is an error here.
    unsafe { script.call() }
}

/// After an error all is as it was before the item, and the rest of the text is skipped.
fn run_text(p: &mut Peg, jit: &Jit, text: &str) {
    p.tokens.read(text);
    while !p.tokens.is("") {
        let good_names = p.names.len();
        let outcome = run_item(p, jit);
        tenon::flush_output();
        if let Err(error) = outcome {
            eprintln!("{error}");
            p.names.truncate(good_names);
            p.tokens.read("");
        }
    }
}

/// It reads lines until their braces are closed.
fn run_repl() -> Outcome {
    let mut p = Peg::new("input")?;
    let jit = Jit::new(&p.cx)?;
    let (mut text, mut open) = (String::new(), 0);
    for line in std::io::stdin().lock().split(b'\n') {
        let line = String::from_utf8_lossy(&line?).into_owned();
        let code = line.chars().take_while(|&letter| letter != '#');
        open += code.map(|letter| i64::from(letter == '{') - i64::from(letter == '}')).sum::<i64>();
        text += &(line + "\n");
        if open <= 0 {
            run_text(&mut p, &jit, &std::mem::take(&mut text));
            open = 0;
        }
    }
    run_text(&mut p, &jit, &text);
    Ok(())
}

// ---- The compiler: one module for the whole file ----

fn compile(input: &str, output: &str) -> Outcome {
    let text = std::fs::read(input).map_err(|error| format!("{input}: {error}"))?;
    let mut p = Peg::new(input)?;
    p.tokens.read(&String::from_utf8_lossy(&text));
    let script = p.begin_script()?; // it stays open while the functions are built
    while !p.tokens.is("") {
        if !p.declaration(Attributes::NONE)? {
            p.script_statement(&script)?;
        }
    }
    script.ret_void()?;
    script.end()?;

    let main = p.m.begin(p.m.function::<fn() -> i32>("main")?)?;
    main.call(p.m.import::<fn()>(SCRIPT)?, ())?;
    main.ret(0)?;
    main.end()?;
    let options = CompileOptions { debug_info: true, ..Default::default() };
    Ok(p.m.emit(Format::Executable, output, &options)?)
}

fn main() -> ExitCode {
    let outcome = match &std::env::args().skip(1).collect::<Vec<_>>()[..] {
        [] => run_repl(),
        [input, output] => compile(input, output),
        _ => Err("usage: peg [FILE OUTPUT]".into()),
    };
    outcome
        .inspect_err(|error| eprintln!("{error}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
