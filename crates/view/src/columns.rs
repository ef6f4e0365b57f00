//! Tables with one array for each field, which reach JavaScript as typed arrays.

use std::hash::Hash;

use indexmap::IndexSet;
use noisebox_map::Point;
use serde::Serialize;

/// Named as JavaScript's arrays are, so that the generated types name those.
macro_rules! typed_arrays {
    ($($name:ident: $item:ty),*) => {$(
        #[derive(Debug, Default)]
        #[cfg_attr(not(feature = "ts"), derive(Serialize))]
        pub struct $name(pub Vec<$item>);

        impl $name {
            pub fn push(&mut self, value: $item) {
                self.0.push(value);
            }
        }

        #[cfg(feature = "ts")]
        impl Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                serde_wasm_bindgen::preserve::serialize(&js_sys::$name::from(&self.0[..]), to)
            }
        }
    )*};
}

typed_arrays!(Float32Array: f32, Float64Array: f64, Uint8Array: u8, Uint32Array: u32);

/// A column of points.
#[derive(Debug, Default, Serialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct Points {
    pub x: Float32Array,
    pub y: Float32Array,
}

impl Points {
    pub fn push(&mut self, point: Point) {
        self.push_vector(point.to_f64());
    }

    pub fn push_vector(&mut self, [x, y]: [f64; 2]) {
        self.x.push(x as f32);
        self.y.push(y as f32);
    }
}

/// A column with few distinct values, each of which crosses once.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct Indexed<T> {
    #[cfg_attr(feature = "ts", tsify(type = "T[]"))]
    pub values: IndexSet<T>,
    /// Each row's place in `values`.
    pub index: Uint32Array,
}

impl<T> Default for Indexed<T> {
    fn default() -> Self {
        Self { values: IndexSet::default(), index: Uint32Array::default() }
    }
}

impl<T: Eq + Hash> Indexed<T> {
    pub fn push(&mut self, value: T) {
        self.index.push(self.values.insert_full(value).0 as u32);
    }
}

impl<T> std::ops::Index<usize> for Indexed<T> {
    type Output = T;

    fn index(&self, row: usize) -> &T {
        &self.values[self.index.0[row] as usize]
    }
}
