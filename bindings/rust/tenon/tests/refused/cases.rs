//! What must not compile. The lines without a mark show that the rest fail for their own reason.
#![allow(unused)]

use tenon::*;

#[derive(Type)]
#[repr(C)]
struct Point {
    x: f32,
}

fn arithmetic(b: &Builder, byte: Value<u8>, real: Value<f32>, truth: Value<bool>) {
    b.add(real, real);
    b.add(real, byte); //~ expected a value of `f32`, found `tenon::Value<u8>`
    b.add(byte, real); //~ expected a value of `u8`, found `tenon::Value<f32>`
    b.add(byte, 1.5); //~ E0277
    b.add(byte, byte.erase()); //~ E0277
    b.lt(byte, real); //~ E0277
    b.add(truth, truth); //~ the call takes no `bool`
    b.xor(real, real); //~ the call takes no `f32`
    b.select(truth, byte, byte);
    b.select(byte, byte, byte); //~ the call takes no `u8`
}

fn places(b: &Builder, from: Value<*const Point>, to: Value<*mut Point>) -> Result<()> {
    let (x, one) = (field!(Point, x), b.value(1.0_f32)?);
    b.store(b.field(b.deref(to)?, x)?, one);
    b.store(b.field(b.deref(to)?, x)?, b.value(1_u8)?); //~ expected a value of `f32`
    b.store(b.field(b.deref(from)?, x)?, one); //~ Const
    b.store(b.value_place(one)?, one); //~ Const
    b.store(b.global_place(b.module().read_only("c", &1.0_f32)?)?, one); //~ Const
    b.store(b.index(b.uninit::<Slice<f32>>(None).and_then(|s| b.load(s))?, b.value(0)?)?, one); //~ Const
    b.store(b.deref(b.address(b.value_place(one)?)?)?, one); //~ Const
    b.field(b.variable(None, one)?, x); //~ names no field of `f32`
    field!(Point, y); //~ no field `y`
    b.deref(one); //~ is not a pointer
    Ok(())
}

fn calls(m: &Module, f: Function<fn(*mut u8) -> u8>, to: Value<*mut u8>, from: Value<*const u8>) {
    let b = m.begin(f).unwrap();
    b.ret(b.call(f, (to,)).unwrap());
    b.call(f, (from,)); //~ E0277
    b.call(f, (to, to)); //~ E0277
    b.ret(to); //~ expected a value of `u8`
    m.function::<fn(String)>("g"); //~ `String` has no Tenon type
}

fn after_the_end(b: Builder) {
    b.end();
    b.ret_void(); //~ E0382
}

fn running(f: Compiled<fn(u8)>) {
    unsafe { f.call(1) };
    f.call(1); //~ E0133
    Library::open("x"); //~ E0133
}

fn closures(jit: &Jit, shared: std::rc::Rc<u8>) {
    jit.define("f", move || *shared); //~ between threads safely
}

fn borrowing(jit: &Jit) {
    let local = 1_u8;
    jit.define("f", || local); //~ E0373
}

fn tables(mut script: Reloadable, library: Library) {
    let (table, other) = (script.table(), library.table());
    unsafe { script.reload() }; //~ E0502
    drop(library); //~ E0505
    (table.version(), other.version());
}

#[derive(Type)] //~ `Loose` needs #[repr(C)] or #[repr(transparent)]
struct Loose(u8, u32);

#[derive(Type)] //~ `Unsized` needs #[repr(C)] or an integer
enum Unsized {
    A,
}

#[derive(Type)] //~ `String` has no Tenon type
#[repr(C)]
struct Owning(String);
