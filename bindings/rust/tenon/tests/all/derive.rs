//! Each value becomes a constant, which rustc's own layout then reads back.

use crate::typed::Point;
use crate::*;
use std::marker::PhantomData;

/// The types are declared where no `unsafe` may be written.
#[forbid(unsafe_code)]
#[allow(unpredictable_function_pointer_comparisons)]
mod declared {
    use super::*;

    #[derive(Type, Debug, Clone, Copy, PartialEq)]
    #[repr(C, align(32))]
    pub struct Generic<T: Copy + Into<Option<T>>, const N: usize = 2>
    where
        T: Debug,
    {
        /// A comment is an attribute.
        pub(crate) r#type: u8,
        pub items: [T; N],
        pub call: Option<extern "C" fn(T, u8) -> u8>,
        pub mark: PhantomData<Result<T, u8>>,
    }

    #[derive(Type, Debug, Clone, Copy, PartialEq)]
    #[repr(C, packed(2))]
    pub struct Packed(pub u8, pub(crate) u64);

    #[derive(Type, Debug, Clone, Copy, PartialEq)]
    #[repr(transparent)]
    pub struct Meters<U: Copy>(pub PhantomData<U>, pub f64);

    #[derive(Type, Debug, Clone, Copy, PartialEq)]
    #[repr(i16)]
    pub enum Level {
        Low = -2,
        Next,
        High = 1 << 9,
        Last = size_of::<Result<u8, u8>>() as i16,
    }

    #[derive(Type, Debug, Clone, Copy, PartialEq)]
    #[repr(C)]
    pub enum Figure {
        Nothing,
        Circle(Point, f64),
        Text { length: u8 },
    }

    #[derive(Type, Debug, Clone, Copy, PartialEq)]
    #[repr(u8)]
    pub enum Token<T> {
        End = 9,
        Small(u8, T),
        Large { tag: u64 } = 3,
    }

    #[derive(Type, Debug)]
    #[repr(C)]
    pub struct Node {
        pub name: StaticSlice<u8>,
        pub next: Option<&'static Node>,
    }

    macro_rules! declare {
        ($(#[$about:meta])* $seen:vis $name:ident: $ty:ty = $value:expr) => {
            #[derive(Type, Debug, Clone, Copy, PartialEq)]
            $(#[$about])*
            $seen enum $name { A($ty) = $value * 2, B }
        };
    }
    declare!(#[repr(C, u16)] pub ByMacro: Generic<u8, 1> = 1 + 2);
}
use declared::*;

#[track_caller]
fn check<T: Typed + Copy + Debug + PartialEq>(value: T) -> Result<()> {
    let m = module();
    m.variable("value", &value)?;
    define::<fn(T) -> T>(&m, "same", |_, (x,)| Ok(x))?;
    let code = load(&m)?;
    assert_eq!(unsafe { code.global::<T>("value")?.read() }, value);
    assert_eq!(unsafe { code.function::<fn(T) -> T>("same")?.call(value) }?, value);
    Ok(())
}

fn generic<T: Copy + Debug, const N: usize>(items: [T; N]) -> Generic<T, N> {
    Generic { r#type: 1, items, call: None, mark: PhantomData }
}

#[test]
fn structs() -> Result<()> {
    check(generic([Point { x: 1.0, y: 2.0 }; 3]))?;
    check(Packed(1, u64::MAX - 5))?;
    check(Meters::<u8>(PhantomData, 2.5))?;
    let cx = Context::new();
    let ty = cx.type_of::<Generic<Point>>()?;
    assert_eq!(cx.field_name(ty, 0)?, "type");
    assert!(cx.type_name(ty)?.starts_with("Generic<Point"));
    assert_eq!(cx.type_of::<Generic<Point>>()?, ty);
    assert_eq!(cx.type_of::<Meters<u8>>()?, cx.float(64)?);
    let inner = compile::<fn(Meters<u8>) -> f64>(|b, (x,)| b.member(x, field!(Meters<u8>, 1)))?;
    assert_eq!(unsafe { inner.call(Meters(PhantomData, 4.0)) }?, 4.0);
    Ok(())
}

#[test]
fn enums() -> Result<()> {
    check([Level::Low, Level::Next, Level::High, Level::Last])?;
    check(Figure::Text { length: 3 })?;
    check([Figure::Nothing, Figure::Circle(Point { x: 1.0, y: 2.0 }, 3.0)])?;
    check(Token::Small(1, 2.0_f32))?;
    check([Token::End, Token::Small(1, 2_u16), Token::Large { tag: 1 << 40 }])?;
    check([ByMacro::A(generic([4])), ByMacro::B])?;
    let is_high = compile::<fn(Level) -> bool>(|b, (level,)| b.eq(level, Level::High))?;
    assert_eq!(unsafe { (is_high.call(Level::High)?, is_high.call(Level::Low)?) }, (true, false));
    Ok(())
}

#[test]
fn references_are_copied_with_their_cycles() -> Result<()> {
    static FIRST: Node = Node { name: StaticSlice::new(b"first"), next: Some(&SECOND) };
    static SECOND: Node = Node { name: StaticSlice::new(b""), next: Some(&FIRST) };
    let m = module();
    m.read_only("ring", &&FIRST)?;
    let ring = load(&m)?.global::<&Node>("ring")?;
    let first = unsafe { ring.read() };
    assert!(!std::ptr::eq(first, &FIRST) && std::ptr::eq(first, first.next.unwrap().next.unwrap()));
    assert_eq!((first.name.get(), first.next.unwrap().name.get()), (&b"first"[..], &b""[..]));
    Ok(())
}

#[test]
fn a_raw_pointer_is_never_followed() -> Result<()> {
    let m = module();
    let wild: &'static [*const u64; 1] = const { &[std::ptr::dangling()] };
    refused(m.constant(&wild), ErrorKind::Argument, "holds an address of this process");
    refused(format_value(wild), ErrorKind::NoEncoding, "is a pointer");
    m.check()
}

#[test]
fn another_target_lays_it_out_its_own_way() -> Result<()> {
    let cx = Context::for_target("i686-linux-gnu")?;
    assert_eq!(cx.size_of(cx.type_of::<Node>()?)?, 12);
    refused(Module::new(&cx, "m")?.constant(&[usize::MAX]), ErrorKind::Argument, "");
    Ok(())
}

#[test]
fn a_layout_that_differs_is_refused_each_time() {
    #[derive(Type)]
    #[repr(C)]
    struct Hollow(std::ffi::c_void, u8); // `c_void` takes a byte in Rust alone

    #[derive(Type)]
    #[repr(transparent)]
    struct Endless(*const Endless);

    let cx = Context::new();
    for _ in 0..2 {
        let words = "Hollow: the offset of '1' is 1 in Rust, but 0 in Tenon";
        refused(cx.type_of::<*const Hollow>(), ErrorKind::Type, words);
    }
    refused(cx.type_of::<Endless>(), ErrorKind::Limit, "nests too deeply");
    assert!(Descriptor::of::<Endless>().name().ends_with("..."));
}

#[test]
fn values_print_and_travel_in_borsh() -> Result<()> {
    let point = Point { x: 1.5, y: -2.0 };
    assert_eq!(format_value(&point)?, "Point{ .x = 1.5, .y = -2 }");
    let bytes = [1.5_f32.to_le_bytes(), (-2.0_f32).to_le_bytes()].concat();
    assert_eq!(encode(&point)?, bytes);
    assert_eq!(unsafe { decode::<Point>(&bytes) }?, point);
    assert_eq!(unsafe { decode::<Level>(&[0]) }?, Level::Low);
    refused(unsafe { decode::<Level>(&[4]) }, ErrorKind::InvalidValue, "");
    refused(unsafe { decode::<Point>(&bytes[1..]) }, ErrorKind::CutShort, "");
    Ok(())
}
