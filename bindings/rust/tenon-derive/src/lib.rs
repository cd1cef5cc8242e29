//! `#[derive(Type)]`. Use it through the crate `tenon`, which has its documentation.

mod item;

use item::{Body, Item, Variant};
use proc_macro::TokenStream;

const SUPPORT: &str = "::tenon::derived";

/// The bodies of the two functions of `Typed`.
struct Expansion {
    shape: String,
    constant: String,
}

fn listed<T>(items: impl IntoIterator<Item = T>, write: impl FnMut(T) -> String) -> String {
    items.into_iter().map(write).collect::<Vec<_>>().join(", ")
}

fn plain(name: &str) -> &str {
    name.trim_start_matches("r#")
}

fn constant_of(reference: &str) -> String {
    format!("::tenon::Typed::to_constant({reference}, _module)?")
}

// ---- Structs ----

fn field_shape(name: &str) -> String {
    format!(
        "{SUPPORT}::shape_of(|value: &Self| ::core::option::Option::Some(&raw const value.{name}))"
    )
}

fn transparent(fields: &[String]) -> Expansion {
    let shapes = listed(fields, |name| field_shape(name));
    let constants = listed(fields, |name| constant_of(&format!("&self.{name}")));
    Expansion {
        shape: format!("{SUPPORT}::transparent(&[{shapes}])"),
        constant: format!("{SUPPORT}::transparent_constant(_module, &[{shapes}], &[{constants}])"),
    }
}

fn structure(item: &Item, fields: &[String]) -> Result<Expansion, &'static str> {
    if item.repr.is_transparent {
        return Ok(transparent(fields));
    }
    if !item.repr.is_c {
        return Err("needs #[repr(C)] or #[repr(transparent)], for Rust may reorder its fields");
    }
    let parts = listed(fields, |name| {
        format!("({:?}, ::core::mem::offset_of!(Self, {name}), {})", plain(name), field_shape(name))
    });
    let packed = item.repr.packed.as_deref().unwrap_or("0");
    let constants = listed(fields, |name| match item.repr.packed {
        Some(_) => constant_of(&format!("&{{ self.{name} }}")),
        None => constant_of(&format!("&self.{name}")),
    });
    let is_aligned = item.repr.is_aligned;
    Ok(Expansion {
        shape: format!("{SUPPORT}::structure::<Self>({packed}, {is_aligned}, &[{parts}])"),
        constant: format!(
            "_module.const_aggregate(_module.context().type_of::<Self>()?, &[{constants}])"
        ),
    })
}

// ---- Enums ----

fn are_plain(variants: &[Variant]) -> bool {
    variants.iter().all(|variant| variant.fields.is_empty())
}

/// Only an enum without fields can be cast, so for others the discriminant is worked out again.
fn variant_shape(variant: &Variant, discriminant_type: &str, is_plain: bool) -> String {
    let name = &variant.name;
    let fields = listed(&variant.fields, |field| {
        format!(
            "({:?}, {SUPPORT}::shape_of(|value: &Self| match value {{
                Self::{name} {{ {field}: _part, .. }} =>
                    ::core::option::Option::Some(&raw const *_part),
                _ => ::core::option::Option::None,
            }}))",
            plain(field)
        )
    });
    let value = match &variant.discriminant {
        Some(_) if is_plain => format!("Some(Self::{name} {{}} as i128)"),
        Some(value) => {
            format!("Some({{ let _value: {discriminant_type} = {value}; _value as i128 }})")
        }
        None => "None".into(),
    };
    format!("({:?}, ::core::option::Option::{value}, &[{fields}])", plain(name))
}

fn variant_constant((index, variant): (usize, &Variant)) -> String {
    let bindings = listed(variant.fields.iter().enumerate(), |(at, name)| format!("{name}: _{at}"));
    let constants = listed(0..variant.fields.len(), |at| constant_of(&format!("_{at}")));
    format!(
        "Self::{} {{ {bindings} }} => {SUPPORT}::variant::<Self>(_module, {index}, &[{constants}])",
        variant.name
    )
}

fn enumeration(item: &Item, variants: &[Variant]) -> Result<Expansion, &'static str> {
    let repr = &item.repr;
    if !repr.is_c && repr.integer.is_none() {
        return Err("needs #[repr(C)] or an integer, as in #[repr(u8)], to fix its layout");
    }
    if repr.is_aligned {
        return Err("is an enum with #[repr(align)], which Tenon does not have");
    }
    let tag = repr.integer.as_deref().unwrap_or("::core::ffi::c_int");
    let discriminant_type = repr.integer.as_deref().unwrap_or("isize");
    let is_plain = are_plain(variants);
    let shapes = listed(variants, |variant| variant_shape(variant, discriminant_type, is_plain));
    Ok(Expansion {
        shape: format!("{SUPPORT}::enumeration::<Self, {tag}>({}, &[{shapes}])", repr.is_c),
        constant: format!(
            "match self {{ {} }}",
            listed(variants.iter().enumerate(), variant_constant)
        ),
    })
}

// ---- The implementations ----

fn implement(item: &Item, name_of_trait: &str) -> String {
    let declarations = listed(&item.generics, |generic| generic.declaration.clone());
    let arguments = listed(&item.generics, |generic| generic.name.clone());
    let types = item.generics.iter().filter(|generic| generic.is_type);
    let bounds: String = types.map(|each| format!("{}: ::tenon::Typed, ", each.name)).collect();
    format!(
        "impl<{declarations}> {name_of_trait} for {}<{arguments}> where Self: 'static, {bounds} {}",
        item.name, item.predicates
    )
}

fn expand(item: &Item) -> Result<String, &'static str> {
    let Expansion { shape, constant } = match &item.body {
        Body::Struct(fields) => structure(item, fields)?,
        Body::Enum(variants) => enumeration(item, variants)?,
        Body::Union => return Err("is a union, whose active field nothing tells"),
    };
    let mut text = format!(
        "#[automatically_derived]
        #[allow(unreachable_patterns, unused_parens, deprecated)]
        unsafe {} {{
            const IS_TRANSPARENT: bool = {};
            fn shape() -> ::tenon::Shape {{ {shape} }}
            fn to_constant(&self, _module: &::tenon::Module) -> ::tenon::Result<::tenon::Constant> {{
                {constant}
            }}
        }}",
        implement(item, "::tenon::Typed"),
        item.repr.is_transparent
    );
    if matches!(&item.body, Body::Enum(all) if are_plain(all)) {
        text += &format!("#[automatically_derived] {} {{}}", implement(item, "::tenon::Scalar"));
    }
    Ok(text)
}

#[proc_macro_derive(Type)]
pub fn derive_type(input: TokenStream) -> TokenStream {
    let expansion = match item::read(input) {
        Some(item) => expand(&item).map_err(|cause| format!("`{}` {cause}", item.name)),
        None => Err("#[derive(Type)] takes a struct or an enum".into()),
    };
    let text = expansion.unwrap_or_else(|message| format!("::core::compile_error!({message:?});"));
    text.parse().expect("the expansion has balanced delimiters")
}
