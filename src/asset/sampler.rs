//! How a texture is read between and beyond its texels.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wrap {
    Clamp,
    Repeat,
    Mirror,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sampler {
    /// Along u and along v.
    pub wrap: [Wrap; 2],
    /// Whether texels are blended where the texture is enlarged.
    pub smooth_near: bool,
    /// Whether they are where it is shrunk.
    pub smooth_far: bool,
    pub mipmaps: bool,
}

impl Sampler {
    #[inline]
    pub fn new(wrap: Wrap, smooth: bool) -> Self {
        Self { wrap: [wrap; 2], smooth_near: smooth, smooth_far: smooth, mipmaps: smooth }
    }

    /// A byte that differs for each sampler.
    #[inline]
    pub fn bits(self) -> u8 {
        let filters = u8::from(self.smooth_near) | u8::from(self.smooth_far) << 1 | u8::from(self.mipmaps) << 2;
        filters | (self.wrap[0] as u8) << 3 | (self.wrap[1] as u8) << 5
    }
}
