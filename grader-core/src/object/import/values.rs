//! Reads numbers out of a snapshot's arrays.

use super::snapshot::{Attribute, Call};
use crate::view::appearance::Rgba;

/// One call's result with the bytes that it points into.
#[derive(Debug, Clone, Copy)]
pub struct Tree<'a> {
    pub call: &'a Call,
    pub data: &'a [u8],
}

/// A typed array.
#[derive(Debug, Clone, Copy)]
pub struct Values<'a> {
    pub bytes: &'a [u8],
    width: usize,
    decode: fn(&[u8]) -> f64,
    /// The value that stands for 1, where values are normalised.
    pub full: f64,
}

/// A typed array as a list of items with several numbers each.
#[derive(Debug, Clone, Copy)]
pub struct Items<'a> {
    values: Values<'a>,
    size: usize,
    stride: usize,
    offset: usize,
    pub count: usize,
}

impl<'a> Tree<'a> {
    pub fn values(&self, array: usize) -> Option<Values<'a>> {
        macro_rules! of {
            ($number:ty, $full:expr) => {{
                let decode = |bytes: &[u8]| bytes.try_into().map_or(f64::NAN, |it| <$number>::from_le_bytes(it).into());
                (size_of::<$number>(), decode as fn(&[u8]) -> f64, f64::from($full))
            }};
        }
        let array = self.call.arrays.get(array)?;
        let (width, decode, full) = match array.kind.as_str() {
            "Float32Array" => of!(f32, 1),
            "Float64Array" => of!(f64, 1),
            "Uint8Array" | "Uint8ClampedArray" => of!(u8, u8::MAX),
            "Int8Array" => of!(i8, i8::MAX),
            "Uint16Array" => of!(u16, u16::MAX),
            "Int16Array" => of!(i16, i16::MAX),
            "Uint32Array" => of!(u32, u32::MAX),
            "Int32Array" => of!(i32, i32::MAX),
            _ => return None,
        };
        Some(Values { bytes: self.data.get(array.start..)?.get(..array.length)?, width, decode, full })
    }

    pub fn items(&self, attribute: Option<Attribute>) -> Option<Items<'a>> {
        let attribute = attribute?;
        let mut values = self.values(attribute.array)?;
        if !attribute.normalized {
            values.full = 1.0;
        }
        if attribute.half {
            values = values.as_halves().unwrap_or(values);
        }
        let [size, stride, offset] = [attribute.size, attribute.stride, attribute.offset].map(|it| it.count());
        Some(Items { values, size, stride, offset, count: attribute.count.count().min(values.len()) })
    }
}

fn half(bytes: &[u8]) -> f64 {
    let bits = u16::from_le_bytes([bytes[0], bytes[1]]);
    let (exponent, fraction) = (i32::from(bits >> 10 & 31), f64::from(bits & 1023));
    let size = match exponent {
        0 => libm::ldexp(fraction, -24),
        31 => f64::NAN,
        _ => libm::ldexp(fraction + 1024.0, exponent - 25),
    };
    if bits >> 15 == 0 { size } else { -size }
}

impl Values<'_> {
    /// Its 16-bit integers as half-precision numbers.
    pub fn as_halves(self) -> Option<Self> {
        (self.width == 2).then_some(Self { decode: half, full: 1.0, ..self })
    }

    pub fn len(&self) -> usize {
        self.bytes.len() / self.width
    }

    /// The normalised value, which is NaN past the end.
    #[inline]
    pub fn get(&self, index: usize) -> f64 {
        let bytes = self.bytes.get(index.saturating_mul(self.width)..).and_then(|rest| rest.get(..self.width));
        bytes.map_or(f64::NAN, |bytes| (self.decode)(bytes) / self.full)
    }
}

impl Items<'_> {
    /// An item as a colour, which is opaque unless it has a fourth number.
    pub fn colour(&self, item: usize) -> Rgba {
        let colour = Rgba::from(self.get(item).map(|value| if value >= 0.0 { value.min(1e3) as f32 } else { 0.0 }));
        if self.size == 4 { colour } else { colour.xyz().push(1.0) }
    }

    /// The first numbers of an item, padded with zeros.
    #[inline]
    pub fn get<const N: usize>(&self, item: usize) -> [f64; N] {
        let first = item.saturating_mul(self.stride).saturating_add(self.offset);
        std::array::from_fn(|index| if index < self.size { self.values.get(first.saturating_add(index)) } else { 0.0 })
    }
}
