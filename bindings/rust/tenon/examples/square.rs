//! The README's lines.

use tenon::{Context, Jit, Module};

fn main() -> tenon::Result<()> {
    let cx = Context::new();
    let m = Module::new(&cx, "demo")?;
    let b = m.begin(m.function::<fn(i32) -> i32>("square")?)?;
    let (x,) = b.params()?;
    b.ret(b.mul(x, x)?)?;
    b.end()?;
    let square = Jit::new(&cx)?.add(&m)?.function::<fn(i32) -> i32>("square")?;
    println!("{}", unsafe { square.call(12) }?);
    Ok(())
}
