//! The typed layer. What it must refuse is in `../refused/`.

use crate::*;
use std::ptr::NonNull;

#[derive(Type, Debug, Clone, Copy, PartialEq)]
#[repr(C)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

#[test]
fn a_loop_sums_a_slice() -> Result<()> {
    let sum = compile::<fn(Slice<Point>) -> f64>(|b, (points,)| {
        let (total, at) = (b.variable("total", b.value(0.0)?)?, b.variable("at", b.value(0)?)?);
        b.while_loop(
            || b.lt(b.load(at)?, b.length(points)?),
            || {
                let y = b.load(b.field(b.index(points, b.load(at)?)?, field!(Point, y))?)?;
                b.if_then(b.gt(y, 0.0)?, || {
                    b.store(total, b.add(b.load(total)?, b.convert::<f64>(Mode::Checked, y)?)?)
                })?;
                b.store(at, b.add(b.load(at)?, 1)?)
            },
        )?;
        b.load(total)
    })?;
    let points = [1.5, -4.0, 2.0].map(|y| Point { x: 100.0, y });
    assert_eq!(unsafe { sum.call(Slice::from(&points)) }?, 3.5);
    Ok(())
}

#[test]
fn pointers_are_followed_and_made() -> Result<()> {
    let m = module();
    let read = define::<fn(*const u16) -> u16>(&m, "read", |b, (p,)| b.load(b.deref(p)?))?;
    let table = m.read_only("table", &[10_u16, 20, 30])?;
    define::<fn(*mut u16, NonNull<u16>) -> *const u16>(&m, "f", |b, (items, out)| {
        let second = b.address(b.index(items, b.value(1)?)?)?;
        b.store(b.deref(out)?, b.call_indirect(b.func_value(read)?, (second,))?)?;
        b.address(b.element(b.global_place(table)?, b.value(2)?)?)
    })?;
    let f = load(&m)?.function::<fn(*mut u16, NonNull<u16>) -> *const u16>("f")?;
    let (mut items, mut out) = ([5, 6], 0);
    assert_eq!(unsafe { *f.call(items.as_mut_ptr(), NonNull::from(&mut out))? }, 30);
    assert_eq!(out, 6);
    Ok(())
}

#[test]
fn arguments_travel_as_rustc_passes_them() -> Result<()> {
    fn round_trip<T: Typed + Copy + Debug + PartialEq>(value: T) -> Result<()> {
        let m = module();
        let jit = Jit::new(m.context())?;
        jit.define("same", |_: (), value: T| value)?;
        define::<fn(u8, f64, T) -> T>(&m, "f", |b, (_, _, x)| {
            b.call(m.import::<fn((), T) -> T>("same")?, ((), x))
        })?;
        define::<fn() -> T>(&m, "constant", |b, ()| b.value(value))?;
        let code = jit.add(&m)?;
        assert_eq!(
            unsafe { code.function::<fn(u8, f64, T) -> T>("f")?.call(1, 2.0, value) }?,
            value
        );
        assert_eq!(unsafe { code.function::<fn() -> T>("constant")?.call() }?, value);
        Ok(())
    }
    round_trip(true)?;
    round_trip(-3_i8)?;
    round_trip(u64::MAX)?;
    round_trip(u128::MAX - 1)?;
    round_trip(i128::MIN)?;
    round_trip([1.5_f32, 2.5, 3.5])?;
    round_trip([7_usize; 9])?;
    round_trip(Point { x: 1.0, y: 2.0 })?;
    round_trip(Some(&5_u8))
}

#[test]
fn twelve_parameters() -> Result<()> {
    type Wide = fn(u8, f32, u16, f64, u32, i8, i16, i32, i64, u64, f32, isize) -> isize;
    let last = compile::<Wide>(|b, (first, .., last)| {
        b.add(last, b.convert::<isize>(Mode::Checked, first)?)
    })?;
    assert_eq!(unsafe { last.call(1, 0.0, 0, 0.0, 0, 0, 0, 0, 0, 0, 0.0, 40) }?, 41);
    Ok(())
}

#[test]
fn a_dynamic_handle_becomes_typed_only_as_what_it_is() -> Result<()> {
    let m = module();
    let function = m.function::<fn(i32)>("f")?.erase();
    refused(
        m.typed_function::<fn(u32)>(function),
        ErrorKind::Type,
        "expected fn (u32) void, found fn (i32) void",
    );
    let b = m.begin(m.typed_function::<fn(i32)>(function)?)?;
    refused(b.typed::<f32>(b.param(0)?), ErrorKind::Type, "expected f32, found i32");
    refused(b.unary(UnaryOp::Abs, b.params()?.0), ErrorKind::Type, "expected i32, found u32");
    let constant = b.global_place(m.read_only(None, &1)?)?;
    refused(b.store(b.typed_place::<i32>(constant.erase())?, 2), ErrorKind::Const, "tn_store");
    Ok(())
}

#[test]
fn a_dynamic_function_is_found_by_its_rust_type() -> Result<()> {
    let m = module();
    let cx = m.context();
    let own = cx.structure("Own", Layout::C, &[("x", cx.float(32)?), ("y", cx.float(32)?)])?;
    let points = cx.pointer(own, PointerFlags::CONST | PointerFlags::MANY)?;
    let b = m.begin(m.declare("f", cx.signature(cx.float(32)?, &[points])?)?)?;
    b.ret(b.load(b.field(b.deref(b.param(0)?)?, 1)?)?)?;
    b.end()?;
    let code = load(&m)?;
    let f = code.function::<fn(*const Point) -> f32>("f")?;
    assert_eq!(unsafe { f.call(&Point { x: 1.0, y: 2.0 }) }?, 2.0);
    refused(code.function::<fn(*const Point) -> f64>("f"), ErrorKind::Type, "f64 stands for f32");
    refused(code.function::<fn(Point) -> f32>("f"), ErrorKind::Type, "has another type");
    refused(code.function::<fn()>("g"), ErrorKind::Symbol, "no export named 'g'");
    Ok(())
}
