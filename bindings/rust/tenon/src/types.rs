//! Making the types that have no fields.

use crate::callback::{Closures, ask_number, ask_pointee};
use crate::ffi::{Argument, Outcome, list, text};
use crate::{CType, Context, Lazy, Location, PointerFlags, Result, SignatureFlags, Type, sys};

/// Some bits of an integer that is `host_size` bytes long, counted from its lowest.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct BitRange {
    pub host_size: u16,
    pub offset: u16,
    pub width: u16,
}

impl Outcome<sys::tn_bit_range> for BitRange {
    fn from_raw(raw: sys::tn_bit_range) -> Option<BitRange> {
        let sys::tn_bit_range { host_size, offset, width } = raw;
        (host_size != 0).then_some(BitRange { host_size, offset, width })
    }
}

#[derive(Default)]
pub struct PointerOptions {
    pub flags: PointerFlags,
    /// Zero is the pointee's own.
    pub alignment: u32,
    /// For a pointer to a packed field or a bit-field.
    pub bits: Option<BitRange>,
    /// Stands in for a pointee of `None`.
    pub lazy_pointee: Option<Lazy<Type>>,
    pub lazy_alignment: Option<Lazy<u64>>,
    /// Shown when a callback is part of a cycle.
    pub location: Location,
}

impl PointerOptions {
    fn into_raw(self, cx: &Context) -> sys::tn_pointer_options {
        let bits =
            |BitRange { host_size, offset, width }| sys::tn_bit_range { host_size, offset, width };
        sys::tn_pointer_options {
            size: size_of::<sys::tn_pointer_options>(),
            flags: self.flags.raw(),
            alignment: self.alignment,
            bits: self.bits.map(bits).unwrap_or_default(),
            lazy_pointee: self.lazy_pointee.is_some().then_some(ask_pointee),
            lazy_alignment: self.lazy_alignment.is_some().then_some(ask_number),
            location: self.location.raw(),
            data: cx.keep_closures(Closures {
                pointee: self.lazy_pointee,
                number: self.lazy_alignment,
                ..Default::default()
            }),
        }
    }
}

/// # Types
impl Context {
    pub fn void(&self) -> Result<Type> {
        call!(self, tn_void())
    }

    pub fn bool(&self) -> Result<Type> {
        call!(self, tn_bool())
    }

    /// Signed, of up to 128 bits.
    pub fn int(&self, bits: u32) -> Result<Type> {
        call!(self, tn_int(bits))
    }

    pub fn uint(&self, bits: u32) -> Result<Type> {
        call!(self, tn_uint(bits))
    }

    /// Of 32 or 64 bits, or of 16, 80 or 128 where the target's C has such a float.
    pub fn float(&self, bits: u32) -> Result<Type> {
        call!(self, tn_float(bits))
    }

    /// C's `_Complex` of a float, with the fields "re" and "im".
    pub fn complex(&self, part: Type) -> Result<Type> {
        call!(self, tn_complex(part))
    }

    pub fn isize(&self) -> Result<Type> {
        call!(self, tn_isize())
    }

    pub fn usize(&self) -> Result<Type> {
        call!(self, tn_usize())
    }

    /// The type that a C type is on the target.
    pub fn c(&self, which: CType) -> Result<Type> {
        call!(self, tn_c(which))
    }

    /// A new type of unknown size, usable only behind a pointer.
    pub fn opaque(&self, name: &str) -> Result<Type> {
        call!(self, tn_opaque(text(name)?))
    }

    /// It is never null unless it allows zero: C's nullable pointer is an optional of one.
    pub fn pointer(&self, pointee: Type, flags: PointerFlags) -> Result<Type> {
        call!(self, tn_pointer(pointee, flags))
    }

    pub fn pointer_with(&self, pointee: Option<Type>, options: PointerOptions) -> Result<Type> {
        let options = options.into_raw(self);
        call!(self, tn_pointer_with(pointee, &raw const options))
    }

    /// A many-item pointer and a length, which are its fields "ptr" and "len".
    pub fn slice(&self, element: Type, flags: PointerFlags) -> Result<Type> {
        call!(self, tn_slice(element, flags))
    }

    pub fn slice_with(&self, element: Option<Type>, options: PointerOptions) -> Result<Type> {
        let options = options.into_raw(self);
        call!(self, tn_slice_with(element, &raw const options))
    }

    pub fn array(&self, element: Type, length: u64) -> Result<Type> {
        call!(self, tn_array(element, length))
    }

    /// `length` is a [`Lazy`].
    pub fn array_lazy(
        &self,
        element: Type,
        length: impl FnOnce(&Context) -> Result<u64> + Send + 'static,
        location: Location,
    ) -> Result<Type> {
        let data =
            self.keep_closures(Closures { number: Some(Box::new(length)), ..Default::default() });
        self.run(|cx| {
            Ok(unsafe {
                sys::tn_array_lazy(cx, element.raw(), Some(ask_number), data, location.raw())
            })
        })
    }

    pub fn vector(&self, element: Type, lanes: u32) -> Result<Type> {
        call!(self, tn_vector(element, lanes))
    }

    pub fn optional(&self, payload: Type) -> Result<Type> {
        call!(self, tn_optional(payload))
    }

    /// A function type with the target's C convention.
    pub fn signature(&self, result: Type, params: &[Type]) -> Result<Type> {
        self.signature_with(result, params, SignatureFlags::NONE)
    }

    pub fn signature_with(
        &self,
        result: Type,
        params: &[Type],
        flags: SignatureFlags,
    ) -> Result<Type> {
        call!(self, tn_signature(result, list(params), params.len(), flags))
    }

    /// The signature of a handler for [`Module::set_panic_handler`](crate::Module::set_panic_handler).
    pub fn panic_signature(&self) -> Result<Type> {
        call!(self, tn_panic_signature())
    }

    /// The type of an exception in flight: a pointer to void.
    pub fn exception_type(&self) -> Result<Type> {
        call!(self, tn_exception_type())
    }

    /// The type of a `tn_descriptor`.
    pub fn descriptor_type(&self) -> Result<Type> {
        call!(self, tn_descriptor_type())
    }
}
