//! A thing, a line or a sector as it is now, for the inspector.

use noisebox_analysis::inspect::{self, Target};
use wasm_bindgen::prelude::*;

use crate::Core;
use crate::crossing::{from_js, to_js};

#[wasm_bindgen]
impl Core {
    #[wasm_bindgen(unchecked_return_type = "Description")]
    pub fn describe(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Target")] target: JsValue,
    ) -> Result<JsValue, JsError> {
        to_js(&inspect::describe(self.world(0), from_js::<Target>(&target)?))
    }
}
