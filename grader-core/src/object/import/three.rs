//! The constants of Three.js that snapshots hold, as its `src/constants.js` defines them.

pub const FRONT_SIDE: usize = 0;
pub const BACK_SIDE: usize = 1;
pub const DOUBLE_SIDE: usize = 2;

pub const NO_BLENDING: usize = 0;
pub const NORMAL_BLENDING: usize = 1;
pub const ADDITIVE_BLENDING: usize = 2;
pub const SUBTRACTIVE_BLENDING: usize = 3;
pub const MULTIPLY_BLENDING: usize = 4;
pub const CUSTOM_BLENDING: usize = 5;
pub const ADD_EQUATION: usize = 100;
pub const ZERO_FACTOR: usize = 200;
pub const ONE_FACTOR: usize = 201;
pub const SRC_ALPHA_FACTOR: usize = 204;
pub const ONE_MINUS_SRC_ALPHA_FACTOR: usize = 205;

pub const NEVER_DEPTH: usize = 0;
pub const LESS_EQUAL_DEPTH: usize = 3;
pub const EQUAL_DEPTH: usize = 4;
pub const GREATER_DEPTH: usize = 6;
pub const NEVER_STENCIL: usize = 512;
pub const ALWAYS_STENCIL: usize = 519;

pub const REPEAT_WRAPPING: usize = 1000;
pub const CLAMP_WRAPPING: usize = 1001;
pub const MIRRORED_WRAPPING: usize = 1002;
pub const NEAREST_FILTER: usize = 1003;
pub const LINEAR_FILTER: usize = 1006;

pub const UNSIGNED_BYTE_TYPE: usize = 1009;
pub const FLOAT_TYPE: usize = 1015;
pub const HALF_FLOAT_TYPE: usize = 1016;
pub const RGB_FORMAT: usize = 1022;
pub const RGBA_FORMAT: usize = 1023;
pub const RED_FORMAT: usize = 1028;
pub const RG_FORMAT: usize = 1030;
