//! The expected layouts and registers are those of each target's ABI document.

use crate::*;

#[test]
fn layouts_follow_the_target() -> Result<()> {
    for (triple, offset, size) in [("x86_64-linux-gnu", 8, 16), ("i686-linux-gnu", 4, 12)] {
        let cx = Context::for_target(triple)?;
        let pair = cx.structure("Pair", Layout::C, &[("a", cx.uint(8)?), ("b", cx.float(64)?)])?;
        assert_eq!((cx.offset_of(pair, 1)?, cx.size_of(pair)?), (offset, size));
        assert_eq!((cx.find_field(pair, "b")?, cx.find_field(pair, "c")?), (Some(1), None));
        assert_eq!((cx.kind_of(pair)?, cx.layout_of(pair)?), (Kind::Struct, Layout::C));
    }
    assert!(Target::all().any(|target| target.big_endian && target.architecture == "s390x"));
    refused(Context::for_target("vax"), ErrorKind::Target, "unknown target 'vax'");
    Ok(())
}

#[test]
fn options_reach_the_library() -> Result<()> {
    let cx = Context::for_target("x86_64-linux-gnu")?;
    let record = cx.record(
        Kind::Struct,
        "Bits",
        RecordOptions { layout: Layout::C, alignment: 32, ..Default::default() },
    )?;
    let bits = |width| FieldOptions { bit_width: Some(width), ..Default::default() };
    cx.add_field_with(record, None, cx.uint(32)?, bits(3))?;
    cx.add_field_with(record, "mode", cx.uint(32)?, bits(5))?;
    cx.add_field_with(
        record,
        "far",
        cx.uint(8)?,
        FieldOptions { offset: Some(9), ..Default::default() },
    )?;
    cx.finish_record(record)?;
    assert_eq!((cx.field_bit_offset(record, 1)?, cx.field_bit_size(record, 1)?), (3, 5));
    assert_eq!((cx.offset_of(record, 2)?, cx.align_of(record)?), (9, 32));
    assert_eq!([cx.field_name(record, 0)?, cx.field_name(record, 1)?], ["", "mode"]);

    let flags = PointerFlags::CONST | PointerFlags::MANY;
    let pointer = cx
        .pointer_with(Some(record), PointerOptions { flags, alignment: 4, ..Default::default() })?;
    assert_eq!((cx.pointer_flags(pointer)?, cx.pointer_alignment(pointer)?), (flags, 4));
    assert_eq!(cx.pointer_bits(pointer)?, None);
    assert!(cx.tag_layout_of(cx.optional(pointer)?)?.in_niche);

    let wide = cx.enumeration("Wide", cx.int(128)?, &[("low", i128::MIN), ("high", 7)], true)?;
    assert_eq!(cx.enumerator_value(wide, 0)?, i128::MIN);
    Ok(())
}

#[test]
fn call_plans_name_registers() -> Result<()> {
    let cx = Context::for_target("x86_64-linux-gnu")?;
    let mixed = cx.tuple(Layout::C, &[cx.float(64)?, cx.int(64)?])?;
    let large = cx.tuple(Layout::C, &[mixed, mixed])?;
    let routes = cx.routes_of(cx.signature(large, &[mixed])?, &[])?;
    let names =
        |route: &Route| route.pieces.iter().map(|piece| piece.name.clone()).collect::<Vec<_>>();
    assert_eq!(
        (routes.result.passing, names(&routes.result)),
        (Passing::Indirect, vec!["rdi".into()])
    );
    assert_eq!(names(&routes.params[0]), ["xmm0", "rsi"]);
    Ok(())
}
