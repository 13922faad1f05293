//! Colours.

/// Red, green, blue and straight alpha, in sRGB.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub struct Color(pub [u8; 4]);

impl Color {
    pub const WHITE: Self = Self([255; 4]);

    /// Reads `#rgb`, `#rgba`, `#rrggbb` or `#rrggbbaa`.
    pub fn from_hex(text: &str) -> Option<Self> {
        let digits = text.strip_prefix('#')?.as_bytes();
        let digit = |at: usize| char::from(digits[at]).to_digit(16);
        let width = match digits.len() {
            3 | 4 => 1,
            6 | 8 => 2,
            _ => return None,
        };
        let mut channels = [255; 4];
        for (index, channel) in channels.iter_mut().take(digits.len() / width).enumerate() {
            *channel = (digit(index * width)? * 16 + digit(index * width + width - 1)?) as u8;
        }
        Some(Self(channels))
    }

    /// `#rrggbbaa`. Interfaces mix many colours each tick, and `format!` was most of that.
    pub fn to_hex(self) -> [u8; 9] {
        let bits = u32::from_be_bytes(self.0);
        std::array::from_fn(
            |at| if at == 0 { b'#' } else { b"0123456789abcdef"[(bits >> (32 - 4 * at) & 15) as usize] },
        )
    }

    pub fn from_floats(channels: [f32; 4]) -> Self {
        Self(channels.map(|channel| (channel * 255.0 + 0.5) as u8))
    }

    pub fn to_floats(self) -> [f32; 4] {
        self.0.map(|channel| f32::from(channel) / 255.0)
    }

    pub fn tinted(self, tint: Self) -> Self {
        Self(std::array::from_fn(|i| ((u16::from(self.0[i]) * u16::from(tint.0[i]) + 255) >> 8) as u8))
    }

    pub fn mix(self, other: Self, amount: f32) -> Self {
        let (from, to) = (self.to_floats(), other.to_floats());
        Self::from_floats(std::array::from_fn(|i| from[i] + (to[i] - from[i]) * amount))
    }
}

impl Default for Color {
    fn default() -> Self {
        Self::WHITE
    }
}
