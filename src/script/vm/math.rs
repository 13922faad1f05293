//! Mathematics that gives the same bits on every system.
//!
//! Luau's compiler, its interpreter and its machine code all call the C library for these, which differs in the last
//! digit from one system to the next. The linker takes these definitions in place of the library's.

use super::trigonometry;

macro_rules! portable {
    ($($name:ident($($argument:ident),*) = $function:path;)*) => {
        $(
            // SAFETY: it has the signature and the meaning of the C function.
            #[unsafe(no_mangle)]
            pub extern "C" fn $name($($argument: f64),*) -> f64 {
                $function($($argument),*)
            }
        )*

        /// The linker leaves out what nothing has asked for by the time that it reads this crate.
        pub fn keep() {
            std::hint::black_box([$($name as *const ()),*]);
        }
    };
}

portable! {
    sin(x) = trigonometry::sin;
    cos(x) = trigonometry::cos;
    tan(x) = libm::tan;
    asin(x) = libm::asin;
    acos(x) = libm::acos;
    atan(x) = libm::atan;
    atan2(y, x) = libm::atan2;
    sinh(x) = libm::sinh;
    cosh(x) = libm::cosh;
    tanh(x) = libm::tanh;
    log(x) = libm::log;
    log2(x) = libm::log2;
    log10(x) = libm::log10;
    // These two are correctly rounded, so that `math.exp(1)` is `math.e`.
    exp(x) = pxfm::f_exp;
    pow(x, y) = pxfm::f_pow;
}
